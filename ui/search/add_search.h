#pragma once

namespace radask {
class Assistant;
}

namespace radask::ui {

class JobMonitor;
class Pages;
class Preferences;
class ReadPage;

/// Adds the Search page, and the strip of similar cases to the Read page, and ties them to the other pages.
void addSearch(Pages& pages, ReadPage& readPage, Assistant& assistant, JobMonitor& jobs,
               Preferences& preferences);

}  // namespace radask::ui
