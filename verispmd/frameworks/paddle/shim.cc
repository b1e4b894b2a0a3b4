// Calls any rule function that Paddle exports, with arguments read from text. shim.py writes that text, and
// signatures.inc, which lists the functions' parameter types.

#include <cstdlib>
#include <cstring>
#include <numeric>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/distributed/auto_parallel/dist_attr.h"
#include "paddle/phi/core/distributed/auto_parallel/dist_meta_tensor.h"
#include "paddle/phi/core/distributed/type_defs.h"
#include "paddle/utils/optional.h"

namespace {

using phi::distributed::DistMetaTensor;
using phi::distributed::ProcessMesh;
using phi::distributed::SpmdInfo;
using phi::distributed::TensorDistAttr;
using Sizes = std::vector<int64_t>;

template <typename T>
struct As {};

class Reader {
 public:
  explicit Reader(const char* text) : words_(text) {
    Sizes shape = read(As<Sizes>()), ids(std::accumulate(shape.begin(), shape.end(), 1, std::multiplies<>()));
    std::iota(ids.begin(), ids.end(), 0);
    std::vector<std::string> names;
    for (size_t axis = 0; axis < shape.size(); ++axis) names.push_back("d" + std::to_string(axis));
    mesh_ = ProcessMesh(shape, ids, names);
  }

  template <typename Number>
  Number read(As<Number>) {
    return static_cast<Number>(std::stod(word()));
  }

  template <typename T>
  std::vector<T> read(As<std::vector<T>>) {
    std::vector<T> items;
    for (int left = read(As<int>()); left > 0; --left) items.push_back(read(As<T>()));
    return items;
  }

  std::string read(As<std::string>) { return word().substr(1); }

  phi::IntArray read(As<phi::IntArray>) { return read(As<Sizes>()); }

  phi::Scalar read(As<phi::Scalar>) {
    std::string number = word();
    bool is_integer = number.find_first_not_of("-0123456789") == std::string::npos;
    return is_integer ? phi::Scalar(int64_t{std::stoll(number)}) : phi::Scalar(std::stod(number));
  }

  phi::DataType read(As<phi::DataType>) {
    std::string name = word();
    return name == "None" ? phi::DataType::UNDEFINED : phi::StringToDataType(name.substr(1));
  }

  DistMetaTensor read(As<DistMetaTensor>) {
    if (word() == "None") return DistMetaTensor();
    Sizes shape = read(As<Sizes>());
    TensorDistAttr attribute(shape);
    attribute.set_process_mesh(mesh_);
    attribute.set_dims_mapping(read(As<std::vector<Sizes>>()));
    for (const Sizes& partial : read(As<std::vector<Sizes>>())) {
      attribute.set_partial_status(Sizes{partial[0]}, static_cast<phi::ReduceType>(partial[1]));
    }
    return DistMetaTensor(common::make_ddim(shape), attribute);
  }

  // Eager mode fills the optional even for an absent tensor.
  paddle::optional<DistMetaTensor> read(As<paddle::optional<DistMetaTensor>>) { return read(As<DistMetaTensor>()); }

 private:
  std::string word() {
    std::string next;
    words_ >> next;
    return next;
  }

  std::istringstream words_;
  ProcessMesh mesh_;
};

template <typename... Parameters>
SpmdInfo call(void* function, Reader& reader) {
  // Braces read the arguments from left to right.
  std::tuple<std::decay_t<Parameters>...> arguments{reader.read(As<std::decay_t<Parameters>>())...};
  return std::apply(reinterpret_cast<SpmdInfo (*)(Parameters...)>(function), arguments);
}

SpmdInfo (*const kCallers[])(void*, Reader&) = {
#include "signatures.inc"
};

std::string lines(const std::vector<phi::distributed::ArgDistAttr>& slots) {
  std::string text;
  for (const auto& slot : slots) {
    const auto* one = paddle::get_if<TensorDistAttr>(&slot);
    for (const auto& attribute : one ? std::vector{*one} : paddle::get<1>(slot)) text += attribute.to_string() + "\n";
  }
  return text;
}

}  // namespace

// A line for each input, "->", and a line for each output; or "!" and what the rule threw.
extern "C" const char* call_rule(int signature, void* function, const char* arguments) {
  std::string reply;
  try {
    Reader reader(arguments);
    SpmdInfo answer = kCallers[signature](function, reader);
    reply = lines(answer.first) + "->" + lines(answer.second);
  } catch (const std::exception& error) {
    reply = std::string("!") + error.what();
  }
  static char* kept;  // not a string, whose block would keep the guard from reusing the memory below it
  std::free(kept);
  return kept = strdup(reply.c_str());
}
