#pragma once

#include <memory>

#include <dcmtk/dcmtls/tlslayer.h>

#include "app/pacs/pacs_server.h"

namespace radask::pacs {

/// TLS 1.2 or later, as DICOM's BCP 195 profile asks. The other side must show a trusted certificate.
std::unique_ptr<DcmTLSTransportLayer> tlsLayer(const TlsSettings& settings, T_ASC_NetworkRole role);

/// Throws unless the server's certificate names its host or is the trusted one itself. DCMTK checks only who
/// signed it, and would let any of a hospital's machines pass for its PACS.
void requireCertificateOf(const PacsServer& server, T_ASC_Association& association);

}  // namespace radask::pacs
