#include "app/pacs/network/tls.h"

#include <mutex>

#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <QFile>

#include "app/format.h"
#include "app/imaging/dicom/toolkit.h"
#include "inference/error.h"

namespace radask::pacs {
namespace {

using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;

constexpr auto profile = TSP_Profile_BCP_195_RFC_8996;

void requireRead(const OFCondition& status, const QString& file, std::string_view wanted) {
  if (status.bad()) throw Error("Cannot use {}: {}. Choose {} in PEM format.", file, status.text(), wanted);
}

}  // namespace

std::unique_ptr<DcmTLSTransportLayer> tlsLayer(const TlsSettings& settings, T_ASC_NetworkRole role) {
  dicom::configureToolkit();
  static std::once_flag initialised;
  std::call_once(initialised, DcmTLSTransportLayer::initializeOpenSSL);
  auto layer = std::make_unique<DcmTLSTransportLayer>(role, nullptr, OFFalse);
  if (layer->setTLSProfile(profile).bad() || layer->activateCipherSuites().bad())
    throw Error("Cannot set up TLS. Install radask again.");
  layer->setCertificateVerification(DCV_requireCertificate);
  layer->addVerificationFlags(X509_V_FLAG_PARTIAL_CHAIN);  // what the user trusts need not be a root

  if (settings.trusted.isEmpty()) {
    SSL_CTX_set_default_verify_paths(layer->getNativeHandle());
  } else {
    requireRead(layer->addTrustedCertificateFile(QFile::encodeName(settings.trusted), DCF_Filetype_PEM),
                settings.trusted, "a certificate");
  }
  if (settings.certificate.isEmpty()) return layer;
  layer->setPrivateKeyPasswd("");  // or OpenSSL would ask on the terminal
  requireRead(layer->setCertificateFile(QFile::encodeName(settings.certificate), DCF_Filetype_PEM, profile),
              settings.certificate, "a certificate");
  requireRead(layer->setPrivateKeyFile(QFile::encodeName(settings.key), DCF_Filetype_PEM), settings.key,
              "that certificate's key, without a password,");
  return layer;
}

void requireCertificateOf(const PacsServer& server, T_ASC_Association& association) {
  std::vector<unsigned char> bytes(ASC_getPeerCertificateLength(&association));
  const auto length = ASC_getPeerCertificate(&association, bytes.data(), bytes.size());
  const auto* start = bytes.data();
  const Certificate shown(d2i_X509(nullptr, &start, static_cast<long>(length)), X509_free);
  const Certificate trusted(
      DcmTLSTransportLayer::loadCertificateFile(QFile::encodeName(server.tls.trusted), DCF_Filetype_PEM),
      X509_free);
  const auto host = server.host.toStdString();
  if (shown && ((trusted && X509_cmp(shown.get(), trusted.get()) == 0) ||
                X509_check_host(shown.get(), host.c_str(), 0, 0, nullptr) == 1 ||
                X509_check_ip_asc(shown.get(), host.c_str(), 0) == 1)) {
    return;
  }
  throw Error(
      "The certificate of {} names another host. Use the name that it holds, or trust that very certificate.",
      server.address());
}

}  // namespace radask::pacs
