#include "inference/weights/safetensors.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <ostream>

#include <ATen/MapAllocator.h>
#include <ATen/ops/from_file.h>
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "inference/json_file.h"

namespace radask {
namespace {

static_assert(std::endian::native == std::endian::little);

using HeaderSize = std::uint64_t;
constexpr std::int64_t prefixBytes = sizeof(HeaderSize);

using NamedType = std::pair<std::string_view, at::ScalarType>;
constexpr std::array<NamedType, 9> types{{{"F64", at::kDouble},
                                          {"F32", at::kFloat},
                                          {"F16", at::kHalf},
                                          {"BF16", at::kBFloat16},
                                          {"I64", at::kLong},
                                          {"I32", at::kInt},
                                          {"I8", at::kChar},
                                          {"U8", at::kByte},
                                          {"BOOL", at::kBool}}};

at::Tensor tensorIn(const at::Tensor& data, const Json& entry) {
  const auto typeName = entry.at("dtype").get<std::string>();
  const auto* type = std::ranges::find(types, typeName, &NamedType::first);
  if (type == types.end()) throw Error("it holds numbers of the unknown type {}", typeName);
  const auto [begin, end] = entry.at("data_offsets").get<std::array<std::int64_t, 2>>();
  if (begin < 0 || end < begin || end > data.numel()) throw Error("it is cut short");

  auto bytes = data.slice(0, begin, end);
  if (bytes.storage_offset() % c10::elementSize(type->second) != 0) bytes = bytes.clone();
  return bytes.view(type->second).view(entry.at("shape").get<std::vector<std::int64_t>>());
}

TensorMap tensorsIn(const at::Tensor& file) {
  HeaderSize headerBytes = 0;
  const auto* start = static_cast<const char*>(file.const_data_ptr());
  std::memcpy(&headerBytes, start, prefixBytes);
  if (std::cmp_greater(headerBytes, file.numel() - prefixBytes)) throw Error("its header is cut short");

  const auto header = Json::parse(std::string_view(start + prefixBytes, headerBytes));
  const auto data = file.slice(0, prefixBytes + static_cast<std::int64_t>(headerBytes));
  TensorMap tensors;
  for (const auto& [name, entry] : header.items()) {
    if (name != "__metadata__") tensors[name] = tensorIn(data, entry);
  }
  return tensors;
}

}  // namespace

TensorMap readSafetensors(const Path& path) {
  std::error_code failure;
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, failure));
  if (failure) throw Error("Cannot read {}: {}.", path.string(), failure.message());
  const auto damaged = [&](std::string_view cause) {
    return Error("{} is damaged: {}.", path.string(), cause);
  };
  if (size < prefixBytes) throw damaged("it is cut short");
  try {
    return tensorsIn(at::from_file(path.string(), /*shared=*/false, size, at::kByte));
  } catch (const Json::exception&) {
    throw damaged("its header cannot be read");
  } catch (const c10::Error& error) {
    throw damaged(error.what_without_backtrace());
  } catch (const Error& error) {
    throw damaged(error.what());
  }
}

void releasePages([[maybe_unused]] const at::Tensor& tensor) {
#ifdef __linux__
  const bool isAsInItsFile =
      at::MapAllocator::fromDataPtr(tensor.storage().data_ptr()) != nullptr && tensor._version() == 0;
  if (!isAsInItsFile || !tensor.is_contiguous()) return;
  static const std::size_t page = sysconf(_SC_PAGESIZE);
  void* start = tensor.data_ptr();
  auto bytes = tensor.nbytes();
  if (std::align(page, page, start, bytes) != nullptr) madvise(start, bytes / page * page, MADV_DONTNEED);
#endif
}

void writeSafetensors(const Path& path, const TensorMap& tensors) {
  // With the widest types first, every tensor starts aligned.
  std::vector<std::pair<std::string, at::Tensor>> ordered(tensors.begin(), tensors.end());
  std::ranges::stable_sort(ordered, std::greater(),
                           [](const auto& named) { return named.second.itemsize(); });

  auto header = Json::object();
  std::size_t offset = 0;
  for (const auto& [name, tensor] : ordered) {
    const auto* type = std::ranges::find(types, tensor.scalar_type(), &NamedType::second);
    if (type == types.end()) throw Error("Cannot store {} in {}: unknown type.", name, path.string());
    header[name] = {{"dtype", type->first},
                    {"shape", tensor.sizes().vec()},
                    {"data_offsets", {offset, offset + tensor.nbytes()}}};
    offset += tensor.nbytes();
  }
  constexpr std::size_t alignment = 64;
  auto text = header.dump();
  text.append(alignment - (prefixBytes + text.size()) % alignment, ' ');

  writeFile(path, [&](std::ostream& file) {
    file.write(std::bit_cast<std::array<char, prefixBytes>>(HeaderSize{text.size()}).data(), prefixBytes);
    file << text;
    for (const auto& [name, tensor] : ordered) {
      const auto plain = tensor.detach().cpu().contiguous();
      file.write(static_cast<const char*>(plain.const_data_ptr()),
                 static_cast<std::streamsize>(plain.nbytes()));
    }
  });
}

}  // namespace radask
