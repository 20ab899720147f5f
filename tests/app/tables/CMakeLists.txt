find_package(LibArchive REQUIRED)

radask_test(table_test SOURCES table_test.cpp
  LIBRARIES radask_tables LibArchive::LibArchive Qt6::Test rapidcheck)
