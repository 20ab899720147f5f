#include "app/imaging/dicom/jpeg2000.h"

#include <memory>
#include <span>

#include <opencv2/core.hpp>
#include <openjpeg.h>

#include <QBuffer>

#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

template <typename T, auto Destroy>
struct Destroyer {
  void operator()(T* object) const { Destroy(object); }
};

template <typename T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<T, Destroy>>;

bool isBoxed(QByteArrayView start) { return start.mid(4).startsWith("jP  "); }

Owned<opj_stream_t, opj_stream_destroy> streamOver(QBuffer& buffer) {
  Owned<opj_stream_t, opj_stream_destroy> stream(opj_stream_default_create(OPJ_TRUE));
  opj_stream_set_user_data(stream.get(), &buffer, nullptr);
  opj_stream_set_user_data_length(stream.get(), buffer.size());
  opj_stream_set_read_function(stream.get(), [](void* out, OPJ_SIZE_T length, void* data) {
    const auto read = static_cast<QBuffer*>(data)->read(static_cast<char*>(out), static_cast<qint64>(length));
    return static_cast<OPJ_SIZE_T>(read > 0 ? read : -1);
  });
  opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T length, void* data) -> OPJ_OFF_T {
    const auto skipped = length > 0 ? static_cast<QBuffer*>(data)->skip(length) : 0;
    return skipped > 0 ? skipped : -1;
  });
  opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T offset, void* data) -> OPJ_BOOL {
    auto* source = static_cast<QBuffer*>(data);
    return offset >= 0 && offset <= source->size() && source->seek(offset);
  });
  return stream;
}

bool undoesColorTransform(opj_codec_t* codec) {
  auto* info = opj_get_cstr_info(codec);
  const bool transformed = info != nullptr && info->m_default_tile_info.mct != 0;
  opj_destroy_cstr_info(&info);
  return transformed;
}

/// Repeats the samples of a subsampled component.
cv::Mat planeOf(const opj_image_comp_t& component, cv::Size size) {
  if (component.data == nullptr || component.w == 0 || component.h == 0)
    refuseDamaged("a component is missing");
  cv::Mat stored(static_cast<int>(component.h), static_cast<int>(component.w), CV_32S, component.data);
  if (stored.size() == size) return stored;
  cv::Mat_<int> plane(size);
  plane.forEach([&](int& sample, const int* at) {
    sample = stored.at<int>(std::min(at[0] / static_cast<int>(component.dy), stored.rows - 1),
                            std::min(at[1] / static_cast<int>(component.dx), stored.cols - 1));
  });
  return plane;
}

}  // namespace

bool looksLikeJpeg2000(QByteArrayView start) {
  return start.startsWith("\xFF\x4F\xFF\x51") || isBoxed(start);
}

Samples decodeJpeg2000(const QByteArray& stream, const PixelFormat& format) {
  QBuffer buffer;
  buffer.setData(stream);
  buffer.open(QBuffer::ReadOnly);
  const auto source = streamOver(buffer);

  const Owned<opj_codec_t, opj_destroy_codec> codec(
      opj_create_decompress(isBoxed(stream) ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K));
  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  parameters.flags |= OPJ_DPARAMETERS_IGNORE_PCLR_CMAP_CDEF_FLAG;  // DICOM's own palette applies
  opj_setup_decoder(codec.get(), &parameters);
  opj_decoder_set_strict_mode(codec.get(), OPJ_TRUE);  // a stream cut short must not give a blurred picture
  opj_codec_set_threads(codec.get(), cv::getNumThreads());

  opj_image_t* header = nullptr;
  const bool readable = opj_read_header(source.get(), codec.get(), &header) != 0;
  const Owned<opj_image_t, opj_image_destroy> image(header);
  if (!readable) refuseDamaged("its JPEG 2000 header cannot be read");
  if (std::cmp_not_equal(image->x1 - image->x0, format.size.width) ||
      std::cmp_not_equal(image->y1 - image->y0, format.size.height) ||
      std::cmp_not_equal(image->numcomps, format.samples)) {
    refuseDamaged("its header and its JPEG 2000 stream disagree on the size");
  }
  Samples samples{.madeRgb = undoesColorTransform(codec.get())};
  if (opj_decode(codec.get(), source.get(), image.get()) == 0) {
    refuseDamaged("its JPEG 2000 stream is cut short or corrupt");
  }

  std::vector<cv::Mat> planes;
  for (const auto& component : std::span(image->comps, image->numcomps)) {
    planes.push_back(planeOf(component, format.size));
  }
  cv::merge(planes, samples.bits);
  return samples;
}

}  // namespace radask::dicom
