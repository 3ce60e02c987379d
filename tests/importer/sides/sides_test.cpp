#include <doctest/doctest.h>
#include <yaml-cpp/yaml.h>

#include <nlohmann/json.hpp>

#include "engine/support/files.hpp"
#include "engine/support/random.hpp"
#include "engine/support/temporary_folder.hpp"
#include "importer/config/toml_value.hpp"
#include "importer/sides/reading.hpp"

namespace caffeine {
namespace {

using Tree = nlohmann::json;

struct TwoFiles {
  TwoFiles(const std::string& name, const std::string& good, const std::string& bad) {
    write_file(folder.path() / "good" / name, good);
    write_file(folder.path() / name, bad);
    sides = compare_files(folder.path() / "good" / name, folder.path() / name, "");
  }

  [[nodiscard]] std::string mixture(const Test& test) const {
    sides.writer_at(folder.path() / "mixture", {})(test);
    return read_bytes(folder.path() / "mixture");
  }
  [[nodiscard]] std::string all(int side) const {
    return mixture(Test(sides.differences.size(), side));
  }

  [[nodiscard]] std::string with_only(std::string_view name) const {
    Test test;
    for (const Difference& difference : sides.differences)
      test.push_back(difference.name == name ? bad_side : good_side);
    return mixture(test);
  }

  [[nodiscard]] std::string changes() const {
    std::string text;
    for (const auto& [name, good, bad] : sides.differences)
      text += name + ": " + good.value_or("-") + " > " + bad.value_or("-") + "; ";
    return text;
  }

  TemporaryFolder folder;
  Sides sides;
};

Tree random_tree(Random& random, int depth) {
  static const std::vector<std::string> words{"a",    "b.c",          "name", "on",   "3.10",
                                              "x=1",  "x=2",          "# no", "it's", "[",
                                              "a: b", "two\nlines\n", "",     "é"};
  const int shape = depth == 0 ? 0 : depth > 3 ? 2 : random.below(4);
  if (shape > 1) return random.pick(words);
  Tree tree = shape == 0 ? Tree::object() : Tree::array();
  for (int count = random.below(5); count > 0; --count)
    (shape == 0 ? tree[random.pick(words)] : tree.emplace_back()) = random_tree(random, depth + 1);
  return tree;
}

Tree changed(Tree tree, Random& random, int depth) {
  if (depth > 0 && random.chance(0.15)) return random_tree(random, depth);
  if (!tree.is_structured()) return tree;
  for (Tree& child : tree) child = changed(child, random, depth + 1);
  if (!tree.empty() && random.chance(0.3))
    tree.erase(std::next(tree.begin(), random.below(static_cast<int>(tree.size()))));
  if (tree.is_array() && random.chance(0.3)) std::reverse(tree.begin(), tree.end());
  if (random.chance(0.3))
    (tree.is_array() ? tree.emplace_back() : tree["new"]) = random_tree(random, depth + 1);
  return tree;
}

void emit(YAML::Emitter& out, const Tree& tree, Random& random) {
  if (tree.is_string()) {
    out << tree.get<std::string>();
    return;
  }
  if (tree.empty() || random.chance(0.2)) out << YAML::Flow;
  out << (tree.is_object() ? YAML::BeginMap : YAML::BeginSeq);
  for (const auto& [key, child] : tree.items()) {
    if (tree.is_object()) out << YAML::Key << key << YAML::Value;
    emit(out, child, random);
  }
  out << (tree.is_object() ? YAML::EndMap : YAML::EndSeq);
}

std::string as_yaml(const Tree& tree, Random& random) {
  YAML::Emitter out;
  out.SetIndent(2 + random.below(3));
  emit(out, tree, random);
  return out.c_str();
}

Tree tree_of(const YAML::Node& node) {
  if (!node.IsMap() && !node.IsSequence()) return node.IsNull() ? Tree() : Tree(node.Scalar());
  Tree tree = node.IsMap() ? Tree::object() : Tree::array();
  for (const auto& child : node) {
    if (node.IsMap()) tree[child.first.Scalar()] = tree_of(child.second);
    if (!node.IsMap()) tree.push_back(tree_of(child));
  }
  return tree;
}

std::string inline_toml(const Tree& tree) {
  if (tree.is_string()) return tree.dump();
  std::string text;
  for (const auto& [key, child] : tree.items())
    text += (text.empty() ? "" : ", ") + (tree.is_object() ? Tree(key).dump() + " = " : "") +
            inline_toml(child);
  return tree.is_object() ? '{' + text + '}' : '[' + text + ']';
}

std::string as_toml(const Tree& table, const std::string& path) {
  std::string keys;
  std::string tables;
  for (const auto& [key, child] : table.items()) {
    const std::string own = path + Tree(key).dump();
    if (child.is_object()) {
      tables += "\n[" + own + "] # ]\n" + as_toml(child, own + '.');
    } else if (child.is_array() && !child.empty() && std::ranges::all_of(child, &Tree::is_object)) {
      for (const Tree& element : child) tables += "[[" + own + "]]\n" + as_toml(element, own + '.');
    } else {
      keys += Tree(key).dump() + " = " + inline_toml(child) + "\n# a = 1\n";
    }
  }
  return keys + tables;
}

Test random_mixture(const TwoFiles& files, Random& random) {
  Test test(files.sides.differences.size());
  for (int& side : test) side = random.below(2);
  return test;
}

}  // namespace

TEST_CASE("the mixtures of one side mean what that does, and the others parse") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tree good = random_tree(random, 0);
    const Tree bad = changed(good, random, 0);
    const TwoFiles json("a.json", good.dump(random.below(3) - 1), bad.dump(random.below(3) - 1));
    CHECK(Tree::parse(json.all(good_side)) == good);
    CHECK(Tree::parse(json.all(bad_side)) == bad);
    CHECK(Tree::accept(json.mixture(random_mixture(json, random))));
    CHECK(json.sides.differences.empty() == (good == bad));

    const TwoFiles yaml("a.yml", as_yaml(good, random), as_yaml(bad, random));
    CHECK(tree_of(YAML::Load(yaml.all(good_side))) == good);
    CHECK(tree_of(YAML::Load(yaml.all(bad_side))) == bad);
    CHECK_NOTHROW(YAML::Load(yaml.mixture(random_mixture(yaml, random))));

    const TwoFiles toml("a.toml", as_toml(good, ""), as_toml(bad, ""));
    CHECK(TwoFiles("b.toml", as_toml(good, ""), toml.all(good_side)).changes() == "");
    CHECK(toml.all(bad_side) == as_toml(bad, ""));
    CHECK_NOTHROW(TomlValue::parse({"mixture", toml.mixture(random_mixture(toml, random))}));
  }
}

TEST_CASE("the mixtures of one side of any text are that side, byte for byte") {
  const std::vector<std::string> lines{
      "A=1",       "A=2", "B = x", "  B: y",   "# B is not set", "",    "word",
      "two words", "}",   "\xFF",  "C=\"open", "D=a \\",         "n==1"};
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto text = [&] {
      const std::string end = random.chance(0.3) ? "\r\n" : "\n";
      std::string all = random.chance(0.2) ? "\xEF\xBB\xBF" : "";
      for (int section = 0; section < 3; ++section) {
        if (random.chance(0.6)) all += "[s" + std::to_string(section) + "]" + end;
        for (int count = random.below(7); count > 0; --count) all += random.pick(lines) + end;
      }
      return random.chance(0.2) ? all + "last" : all;
    };
    const std::string good = text();
    const std::string bad = text();
    const TwoFiles files("a.txt", good, bad);
    CHECK(files.all(good_side) == good);
    CHECK(files.all(bad_side) == bad);
  }
}

TEST_CASE("differences are named in the file's own terms") {
  CHECK(TwoFiles("r.txt", "Flask_X==1.0 \\\n  --hash=a\nrich\n",
                 "flask-x==2.0 \\\n  --hash=b\nrich>=3\nnew\n")
            .changes() == "flask-x: 1.0 > 2.0; rich: rich > >=3; new: - > new; ");
  CHECK(
      TwoFiles("a.c", "int f() {\n  g(1);\n  h();\n}\n", "int f() {\n  g(2);\n  k();\n  h();\n}\n")
          .changes() == "lines 2-3: g(1); > g(2);\nk();; ");
  CHECK(TwoFiles("a.json", R"({"a.b": 1, "a": {"b": 1}, "l": [1, 2]})",
                 R"({"a.b": 2, "a": {"b": 3}, "l": [1, 5]} // c)")
            .changes() == R"("a.b": 1 > 2; a.b: 1 > 3; l[1]: 2 > 5; )");
  CHECK(TwoFiles("a.yaml", "v: 3.10\nw: on\nenv:\n- name: A\n  value: 1\n",
                 "w: \"on\" # c\nv: 3.1\nenv:\n  - name: B\n  - name: A\n    value: 2\n")
            .changes() ==
        "w: on > \"on\"; v: 3.10 > 3.1; env[B]: - > name: B; env[A].value: 1 > 2; ");
  const auto package = [](const std::string& version) {
    return "[[package]]\nname = \"syn\"\nversion = \"" + version + "\"\nchecksum = \"c" + version +
           "\"\n";
  };
  CHECK(TwoFiles("Cargo.lock", package("1.0"), package("2.0")).changes() ==
        "package[syn]: 1.0 > 2.0; ");
}

TEST_CASE("documents and steps are matched by what they are") {
  const std::string web = "kind: Deployment\nmetadata: {name: web}\nreplicas: ";
  const TwoFiles cluster("k.yaml", web + "1\n",
                         "kind: Job\nmetadata: {name: web}\n---\n" + web + "0\n");
  CHECK(cluster.with_only("[Deployment/web].replicas") == web + "0\n");
  const TwoFiles steps("w.yml", "- uses: py@v1\n  v: 3.9\n",
                       "- uses: cache\n- uses: py@v2\n  v: 3.10\n");
  CHECK(steps.with_only("[py].v") == "- uses: py@v1\n  v: 3.10\n");
}

TEST_CASE("secrets are hidden in the forms that files have them, and settings are not") {
  const std::vector<std::pair<std::string, std::string>> secrets{
      {"a.env", "API_KEY_PROD=LEAK5678"},
      {"a.env", "DB_PASS_2='LEAK 5678'"},
      {"a.env", "URL=pg://u:p@s/LEAK@h/db"},
      {"a.txt", "a @ git+https://ghp_LEAK567890123456@h/a"},
      {"a.yml", "command:\n- --password\n- LEAK5678"},
      {"a.xml", "<password>LEAK5678</password>"},
      {"a.php", "define('DB_PASSWORD', 'LEAK5678');"},
      {"a.rb", "'token' => 'LEAK5678',"},
      {"a.conf", "machine h login u password LEAK5678"},
      {"a.yml", "kind: Secret\ndata: {db: LEAK5678}"},
      {"a.yml", "x: &p LEAK5678\npassword: *p"},
      {"a.yml", "- DB_PASSWORD=a LEAK5678"}};
  for (const auto& [name, text] : secrets) {
    const TwoFiles files(name, "", text + '\n');
    const std::string said = files.changes() + files.sides.without_secrets(text);
    CHECK_MESSAGE(said.find("LEAK") == std::string::npos, said);
  }
  CHECK(TwoFiles("a.ini", "", "password = 12.34\n").changes() == "password: - > (hidden); ");
  const std::string settings =
      "tiktoken==0.7.0rc1\ntoken_ttl: 60\nid-token: write\nmax_tokens=4096\n";
  CHECK(TwoFiles("a.txt", "", settings).changes().find("hidden") == std::string::npos);
}

TEST_CASE("a key stays under its INI section, and a list's line under its key") {
  const TwoFiles files("tox.ini", "[a]\nx = 1\ndeps =\n  n==1\n[b]\ny = 1\n",
                       "[a]\nx = 1\ndeps =\n  n==2\n  m\nz = 2\n[c]\nw = 1\nv = 1\n");
  CHECK(files.with_only("a.z") == "[a]\nx = 1\ndeps =\n  n==1\nz = 2\n[b]\ny = 1\n");
  CHECK(files.with_only("a.deps.n") == "[a]\nx = 1\ndeps =\n  n==2\n[b]\ny = 1\n");
  CHECK(files.with_only("c.v") == "[a]\nx = 1\ndeps =\n  n==1\n[b]\ny = 1\n[c]\nv = 1\n");
}

TEST_CASE("YAML keeps its anchors, block scalars and documents") {
  const std::string anchor_first = "a: &x {k: 1}\nb: *x\n";
  CHECK(TwoFiles("a.yml", anchor_first, "b: {k: 2}\na: &x {k: 1}\n").all(good_side) ==
        anchor_first);
  const TwoFiles files("a.yaml", "a: &x\n    t: |\n        one\n          two\nb: *x\n---\nc: 1\n",
                       "a: &x\n  u: 1\nb: *x\n---\nc: 2\n");
  CHECK(files.with_only("[1].c") == "a: &x\n  t: |\n      one\n        two\nb: *x\n---\nc: 2\n");
  CHECK(files.with_only("[0].a.t") == "a: &x\n   {}\nb: *x\n---\nc: 1\n");
}

}  // namespace caffeine
