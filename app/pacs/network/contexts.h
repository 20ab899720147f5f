#pragma once

#include <vector>

#include <dcmtk/dcmnet/assoc.h>

// What radask offers and accepts when an association is negotiated.

namespace radask::pacs {

struct Context {
  const char* sopClass;
  std::vector<const char*> syntaxes;
  T_ASC_SC_ROLE role = ASC_SC_ROLE_DEFAULT;
};

/// For sending requests of one kind.
Context requestContext(const char* sopClass);

/// For taking the objects of a C-GET. An association has room for 128 contexts, so only the usual kinds of
/// image may come compressed; a server sends the others uncompressed.
std::vector<Context> storageContexts();

/// Accepts the objects of a C-MOVE. Where the sender leaves a choice, no lossy syntax is taken.
void acceptStorage(T_ASC_Parameters& parameters);

}  // namespace radask::pacs
