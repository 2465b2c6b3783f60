#include "building/toolchain.hpp"

#include <nlohmann/json.hpp>

#include "system/error.hpp"

namespace course::tool {
namespace {

using Node = nlohmann::json;

/// Parses a file that CMake generated, and gives it to `convert`.
template <typename Convert>
auto read_generated(const fs::path& path, Convert convert) {
  try {
    return convert(Node::parse(read_file(path)));
  } catch (const std::exception& error) {
    throw Error(exit_missing, "the build folder is incomplete (" + path.string() + ": " +
                                  error.what() + "). Delete it and run ./course again");
  }
}

std::string text(const Node& object, const char* key) { return object.at(key).get<std::string>(); }
Strings texts(const Node& object, const char* key) { return object.at(key).get<Strings>(); }

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, target, sources, libraries)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskRecipes, answer, judge_program, judge, joined)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipes, includes, program, bench, tasks, host, test_flags)

Toolchain load_toolchain() {
  const fs::path build = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return read_generated(build / "toolchain.json", [&](const Node& object) {
    return Toolchain{.build = build,
                     .root = text(object, "root"),
                     .dependencies = text(object, "dependencies"),
                     .cmake = text(object, "cmake"),
                     .ctest = text(object, "ctest"),
                     .nm = text(object, "nm"),
                     .toolkit = text(object, "toolkit"),
                     .gpu_architecture = text(object, "gpu_architecture"),
                     .simulator = text(object, "simulator"),
                     .runtime = text(object, "runtime"),
                     .common = text(object, "common"),
                     .hooks = text(object, "hooks"),
                     .hook_flags = text(object, "hook_flags"),
                     .compile = texts(object, "compile"),
                     .link = texts(object, "link")};
  });
}

Strings unoptimised_command(Strings compile) {
  std::erase_if(compile, [](const std::string& word) {
    return word == "-c" || word == "-lineinfo" || word.starts_with("-gencode");
  });
  append(compile, {"-G", "-ptx", "-arch=compute_75"});
  return compile;
}

std::string unoptimised_setting(const Strings& files) {
  return "COURSE_SIM_UNOPTIMISED=" + join(files, "\n");
}

Recipes load_recipes(const Toolchain& toolchain, const std::string& lab_name) {
  return read_generated(toolchain.build / "recipes" / (lab_name + ".json"),
                        [](const Node& object) { return object.get<Recipes>(); });
}

std::map<std::string, SolvedObject> load_solved_objects(const Toolchain& toolchain,
                                                        const std::string& lab_name) {
  return read_generated(toolchain.build / "recipes" / (lab_name + ".json"), [](const Node& object) {
    std::map<std::string, SolvedObject> objects;
    for (const Node& solved : object.at("solved")) {
      objects[text(solved, "source")] = {text(solved, "target"), text(solved, "object")};
    }
    return objects;
  });
}

}  // namespace course::tool
