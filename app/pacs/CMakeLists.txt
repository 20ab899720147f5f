find_package(OpenSSL REQUIRED COMPONENTS SSL)

radask_library(radask_pacs)
target_link_libraries(radask_pacs PUBLIC radask_app PRIVATE DCMTK::dcmnet DCMTK::dcmtls OpenSSL::SSL Qt6::Network)
