#include "app/imaging/dicom/toolkit.h"

#include <mutex>

#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcobject.h>
#include <dcmtk/oflog/oflog.h>

#include "inference/error.h"

namespace radask::dicom {

void configureToolkit() {
  static std::once_flag configured;
  std::call_once(configured, [] {
    OFLog::configure(
        OFLogger::OFF_LOG_LEVEL);  // its messages quote attributes; failures come back as a status
    // Faults of encoding that archives commonly pass on.
    dcmEnableUnknownVRConversion.set(OFTrue);
    dcmAcceptUnexpectedImplicitEncoding.set(OFTrue);
    dcmReplaceWrongDelimitationItem.set(OFTrue);
  });
  if (!dcmDataDict.isDictionaryLoaded()) {
    throw Error("The DICOM dictionary is missing. Unset DCMDICTPATH, or install radask again.");
  }
}

}  // namespace radask::dicom
