#include "ui/viewer/canvas.h"

#include <opencv2/imgproc.hpp>
#include <vtkAutoInit.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkImageData.h>
#include <vtkOpenGLState.h>
#include <vtkPlaneSource.h>
#include <vtkPolyDataMapper2D.h>
#include <vtkProperty2D.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>
#include <vtkTexturedActor2D.h>

#include <QOpenGLContext>
#include <QStackedLayout>
#include <QVTKOpenGLNativeWidget.h>

#include "inference/error.h"

// These supply the classes behind VTK's abstract ones.
VTK_MODULE_INIT(vtkInteractionStyle)
VTK_MODULE_INIT(vtkRenderingOpenGL2)
VTK_MODULE_INIT(vtkRenderingUI)

namespace radask::ui {
namespace {

/// A layer as a textured rectangle. Under software OpenGL this 2D actor costs half as much as a
/// vtkImageSlice.
class Sheet {
 public:
  explicit Sheet(vtkRenderer* renderer) {
    vtkNew<vtkTexture> texture;
    texture->SetInputData(image_);
    texture->SetColorModeToDirectScalars();
    texture->SetWrap(vtkTexture::ClampToEdge);
    texture->InterpolateOn();
    vtkNew<vtkPlaneSource> unitSquare;  // its points begin at the texture's first pixel, and go row by row
    unitSquare->Update();
    rectangle_->DeepCopy(unitSquare->GetOutput());
    vtkNew<vtkPolyDataMapper2D> mapper;
    mapper->SetInputData(rectangle_);
    actor_->SetTexture(texture);
    actor_->SetMapper(mapper);
    actor_->VisibilityOff();
    renderer->AddViewProp(actor_);
  }

  void setLayer(const Layer& layer) {
    const cv::Mat& pixels = layer.pixels;
    bounds_ = layer.bounds;
    if (pixels.empty()) return;
    image_->SetDimensions(pixels.cols, pixels.rows, 1);
    image_->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
    const cv::Mat rgba(pixels.size(), CV_8UC4, image_->GetScalarPointer());
    if (pixels.channels() == 4) {
      pixels.copyTo(rgba);
    } else {
      cv::cvtColor(pixels, rgba, pixels.channels() == 1 ? cv::COLOR_GRAY2RGBA : cv::COLOR_RGB2RGBA);
    }
    image_->Modified();
  }

  void place(const QTransform& imageToDisplay, double opacity) {
    vtkIdType id = 0;
    for (const QPointF corner :
         {bounds_.topLeft(), bounds_.topRight(), bounds_.bottomLeft(), bounds_.bottomRight()}) {
      const QPointF point = imageToDisplay.map(corner);
      rectangle_->GetPoints()->SetPoint(id++, point.x(), point.y(), 0);
    }
    rectangle_->GetPoints()->Modified();
    actor_->GetProperty()->SetOpacity(opacity);
    actor_->SetVisibility(!bounds_.isEmpty() && opacity > 0);
  }

 private:
  vtkNew<vtkImageData> image_;
  vtkNew<vtkPolyData> rectangle_;
  vtkNew<vtkTexturedActor2D> actor_;
  QRectF bounds_;
};

/// VTK's widget, less the pass in which it makes each frame opaque. Ours are opaque already, and under
/// software OpenGL that pass costs as much as drawing the picture.
class OpaqueVtkWidget : public QVTKOpenGLNativeWidget {
 public:
  void renderScene() {
    if (!isValid()) return;  // its first paint will
    RenderWindow->Render();
    frameIsReady_ = true;
  }

 protected:
  void resizeGL(int /*width*/, int /*height*/) override { frameIsReady_ = false; }

  void paintGL() override {
    if (!frameIsReady_) return QVTKOpenGLNativeWidget::paintGL();
    vtkOpenGLState& state = *RenderWindow->GetState();
    state.Reset();  // Qt has used the context since
    state.Push();
    state.vtkglDisable(GL_SCISSOR_TEST);
    RenderWindow->BlitDisplayFramebuffer();
    state.Pop();
  }

 private:
  bool frameIsReady_ = false;
};

}  // namespace

struct Canvas::Scene {
  OpaqueVtkWidget* widget = new OpaqueVtkWidget;
  vtkNew<vtkRenderer> renderer;
  Sheet picture{renderer};
  Sheet overlay{renderer};
};

void Canvas::chooseSurfaceFormat() {
  QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

void Canvas::requireOpenGl() {
  QOpenGLContext context;
  if (context.create() && context.format().version() >= QSurfaceFormat::defaultFormat().version()) return;
  throw Error(
      "This display has no OpenGL 3.2, which the window needs to show images. Have an administrator install "
      "the graphics driver or Mesa's software one (libgl1-mesa-dri and libglx-mesa0 on Debian and Ubuntu). "
      "The command line works without it.");
}

Canvas::Canvas(QWidget* parent) : QWidget(parent), scene_(std::make_unique<Scene>()) {
  setAttribute(Qt::WA_TransparentForMouseEvents);  // VTK's interactor gets no input
  scene_->renderer->SetBackgroundAlpha(1);
  scene_->widget->setFocusPolicy(Qt::NoFocus);
  scene_->widget->renderWindow()->SetMultiSamples(0);
  scene_->widget->renderWindow()->AddRenderer(scene_->renderer);
  (new QStackedLayout(this))->addWidget(scene_->widget);
}

Canvas::~Canvas() = default;

void Canvas::setPicture(const Layer& layer) { scene_->picture.setLayer(layer); }

void Canvas::setOverlay(const Layer& layer) { scene_->overlay.setLayer(layer); }

void Canvas::draw(const QTransform& imageToView, double overlayOpacity) {
  // The one flip, for picture and overlay alike: VTK counts device pixels from the bottom.
  const double ratio = scene_->widget->effectiveDevicePixelRatio();
  const QTransform imageToDisplay = imageToView * QTransform(ratio, 0, 0, -ratio, 0, height() * ratio);
  scene_->picture.place(imageToDisplay, 1);
  scene_->overlay.place(imageToDisplay, overlayOpacity);
  scene_->widget->renderScene();
}

}  // namespace radask::ui
