#include "inference/weights/torch_file.h"

#include <ATen/ops/empty.h>
#include <caffe2/serialize/inline_container.h>

#include "inference/error.h"
#include "inference/weights/pickle.h"

namespace radask {
namespace {

using Kind = PickleValue::Kind;

class Archive {
 public:
  explicit Archive(const Path& path) : zip_(path.string()), fileBytes_(std::filesystem::file_size(path)) {}

  at::Tensor record(const std::string& name) {
    auto& bytes = records_[name];
    if (!bytes.defined()) {
      // torch.save never compresses, so no record is larger than the file.
      const auto size = zip_.getRecordSize(name);
      if (size > fileBytes_) throw Error("its part {} is larger than the file", name);
      bytes = at::empty({static_cast<std::int64_t>(size)}, at::kByte);
      zip_.getRecord(name, bytes.data_ptr(), size);
    }
    return bytes;
  }

  /// From the arguments of torch._utils._rebuild_tensor_v2: storage, offset, shape and strides.
  at::Tensor tensor(const PickleValue& arguments) {
    static const std::map<std::string, at::ScalarType> types{
        {"torch.FloatStorage", at::kFloat},       {"torch.HalfStorage", at::kHalf},
        {"torch.BFloat16Storage", at::kBFloat16}, {"torch.DoubleStorage", at::kDouble},
        {"torch.LongStorage", at::kLong},         {"torch.IntStorage", at::kInt},
        {"torch.BoolStorage", at::kBool},         {"torch.ByteStorage", at::kByte}};
    const auto& storage = arguments.at(0).at(0);  // "storage", type, key, device, count
    const auto type = types.find(storage.at(1).text);
    if (type == types.end()) throw Error("it holds numbers of the unknown type {}", storage.at(1).text);
    const auto numbers = record("data/" + storage.at(2).text).view(type->second);
    auto view = numbers.as_strided(counts(arguments.at(2)), counts(arguments.at(3)), arguments.at(1).count());
    if (view.numel() > numbers.numel()) throw Error("a tensor is larger than its data");
    return view;
  }

 private:
  static std::vector<std::int64_t> counts(const PickleValue& list) {
    std::vector<std::int64_t> values;
    values.reserve(list.items.size());
    for (const auto* item : list.items) values.push_back(item->count());
    return values;
  }

  caffe2::serialize::PyTorchStreamReader zip_;
  std::uintmax_t fileBytes_;
  TensorMap records_;
};

TorchFile read(const Path& path) {
  Archive archive(path);
  const auto index = archive.record("data.pkl");
  const Pickle pickle({static_cast<const char*>(index.const_data_ptr()), index.nbytes()});

  TorchFile file;
  const auto* nested = pickle.root().find("state_dict");
  for (const auto& [name, value] : (nested != nullptr ? *nested : pickle.root()).entries) {
    if (value->kind == Kind::Call && value->at(0).text == "torch._utils._rebuild_tensor_v2") {
      file.tensors[name->text] = archive.tensor(value->at(1));
    }
  }
  const auto* parameters = pickle.root().find("hyper_parameters");
  if (const auto* config = parameters != nullptr ? parameters->find("config") : nullptr) {
    for (const auto& [name, value] : config->entries) {
      if (value->kind == Kind::Number) file.settings[name->text] = value->number;
    }
  }
  return file;
}

}  // namespace

TorchFile readTorchFile(const Path& path) {
  if (!std::filesystem::is_regular_file(path)) throw Error("There is no file {}.", path.string());
  try {
    return read(path);
  } catch (const c10::Error&) {
    throw Error("{} is damaged, cut short or not a PyTorch checkpoint. Download it again.", path.string());
  } catch (const Error& error) {
    throw Error("{} is damaged: {}.", path.string(), error.what());
  }
}

}  // namespace radask
