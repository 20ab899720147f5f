#include "ui/search/add_search.h"

#include "app/search/index_job.h"
#include "app/search/search_service.h"
#include "ui/jobs/job_monitor.h"
#include "ui/pages.h"
#include "ui/read/read_page.h"
#include "ui/review/review_page.h"
#include "ui/search/search_page.h"
#include "ui/search/similar_strip.h"

namespace radask::ui {

void addSearch(Pages& pages, ReadPage& readPage, Assistant& assistant, JobMonitor& jobs,
               Preferences& preferences) {
  auto* service = new SearchService(assistant, jobs.workspaceFolder(), &pages);
  QObject::connect(&readPage, &ReadPage::libraryEdited, service, &SearchService::refresh);
  QObject::connect(&jobs, &JobMonitor::changed, service, [&jobs, service] {
    if (std::ranges::contains(jobs.jobs(), indexJobKind, &Job::kind)) service->refresh();
  });

  const auto open = [&pages, &readPage](const PictureRequest& picture) {
    pages.turnTo(Page::read);
    readPage.openBeside(picture);
  };
  pages.add(Page::search, [&pages, &readPage, &jobs, service, open] {
    auto* page = new SearchPage(readPage.viewer(), *service, jobs);
    QObject::connect(page, &SearchPage::opened, page, open);
    QObject::connect(page, &SearchPage::reviewRequested, page,
                     [&pages](const std::vector<PictureRequest>& pictures) {
                       static_cast<ReviewPage&>(pages.turnTo(Page::review))
                           .queuePictures(QObject::tr("Search results"), pictures);
                     });
    return page;
  });

  auto* strip = new SimilarStrip(readPage.viewer(), *service, jobs, preferences);
  readPage.addUnderViewer(strip);
  QObject::connect(strip, &SimilarStrip::opened, strip, open);
  QObject::connect(strip, &SimilarStrip::moreRequested, strip, [&pages] {
    static_cast<SearchPage&>(pages.turnTo(Page::search)).searchByPictureInView();
  });
}

}  // namespace radask::ui
