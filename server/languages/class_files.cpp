#include "server/languages/class_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "server/base/files.hpp"

namespace parley::languages {
namespace {

// How the members that a solution may name begin, when written as Class.member:descriptor. The
// three standard streams are new in each game.
constexpr std::array<std::pair<const char*, const char*>, 9> plain_members = {{
    {"java/lang/", R"(AutoCloseable. Boolean. Byte. CharSequence. Character. Cloneable. Comparable.
        Double. Enum. Float. Integer. Iterable. Long. Math. Number. Object. Record. Runnable. Short.
        StrictMath. String. StringBuffer. StringBuilder. Throwable.
        Class.desiredAssertionStatus: Class.getName: Class.getSimpleName:
        System.arraycopy: System.currentTimeMillis: System.err: System.exit: System.in:
        System.lineSeparator: System.nanoTime: System.out:
        invoke/LambdaMetafactory. invoke/StringConcatFactory. runtime/ObjectMethods.)"},
    {"java/util/", R"(AbstractList. AbstractMap. AbstractMap$ AbstractSet. ArrayDeque. ArrayList.
        Arrays. BitSet. Collection. Collections. Comparator. Deque. EnumMap. EnumSet. HashMap.
        HashSet. Hashtable. Iterator. LinkedHashMap. LinkedHashSet. LinkedList. List. ListIterator.
        Map. Map$Entry. NavigableMap. NavigableSet. Objects. Optional PriorityQueue. Queue. Random.
        Scanner. Set. SortedMap. SortedSet. SplittableRandom. Stack. StringJoiner. StringTokenizer.
        TreeMap. TreeSet. Vector. concurrent/ThreadLocalRandom. concurrent/atomic/AtomicBoolean.
        concurrent/atomic/AtomicInteger. concurrent/atomic/AtomicLong. function/)"},
    {"java/util/stream/", "Collectors. DoubleStream. IntStream. LongStream. Stream."},
    {"java/math/", "BigDecimal. BigInteger. MathContext. RoundingMode."},
    {"java/io/", R"(BufferedInputStream. BufferedOutputStream. BufferedReader. BufferedWriter.
        InputStream. InputStreamReader. OutputStreamWriter. Serializable. StreamTokenizer.)"},
    // Their other constructors open files.
    {"java/io/PrintStream.", "append close flush format print write"},
    {"java/io/PrintWriter.", R"(append close flush format print write
        <init>:(Ljava/io/OutputStream; <init>:(Ljava/io/Writer;)"},
    {"kotlin/",
     R"(Pair. Triple. TuplesKt. Unit. collections/ comparisons/ internal/ProgressionUtilKt.
        io/ConsoleKt.print jvm/functions/ jvm/internal/Intrinsics. jvm/internal/Lambda.
        jvm/internal/Ref$ math/ random/ ranges/ sequences/ text/StringsKt.)"},
    {"parley/", "Judge. Stub."},
}};

// In whatever class: a table that all games share, and code that other threads run.
bool is_shared_or_threaded(std::string_view name) {
  return name == "intern" || name == "finalize" || name.starts_with("parallel");
}

bool is_plain_member(std::string_view member) {
  static const std::vector<std::string> beginnings = [] {
    std::vector<std::string> all = {"["};  // an array's clone()
    for (const auto& [start, rests] : plain_members) {
      std::istringstream words(rests);
      for (std::string rest; words >> rest;) all.push_back(start + rest);
    }
    return all;
  }();
  const std::filesystem::path owner = member.substr(0, member.find('.'));
  const std::set<std::filesystem::path> packages = {"java/io", "java/lang", "java/util", "kotlin"};
  if (owner.native().ends_with("Exception") || owner.native().ends_with("Error"))
    return packages.contains(owner.parent_path());
  return std::ranges::any_of(beginnings,
                             [&](const std::string& start) { return member.starts_with(start); });
}

// The start of a class file, by chapter 4 of the Java Virtual Machine Specification. Throws
// std::out_of_range at what it cannot read.
class ClassFile {
 public:
  explicit ClassFile(std::string bytes) : bytes_(std::move(bytes)) {
    constants_.resize(number());
    for (std::size_t i = 1; i < constants_.size(); ++i) {
      const Tag tag{static_cast<std::uint8_t>(bytes_.at(at_++))};
      constants_[i] = read_constant(tag);
      if (tag == Tag::long_integer || tag == Tag::long_real) ++i;
    }
    at_ += 6;  // a superclass is named by the call of its constructor
    for (std::size_t count = number(); count > 0; --count) interfaces_.push_back(number());
  }

  // Those that it uses, and a nameless one for each interface, whose members it inherits.
  std::vector<std::string> members() const {
    std::vector<std::string> all;
    for (const Constant& constant : constants_) {
      if (constant.tag < Tag::field || constant.tag > Tag::interface_method) continue;
      const Constant& member = constants_.at(constant.second);
      all.push_back(fmt::format("{}.{}:{}", class_name(constant.first), text(member.first),
                                text(member.second)));
    }
    for (const std::size_t index : interfaces_) all.push_back(class_name(index) + '.');
    return all;
  }

  bool has_text(bool (*fits)(std::string_view)) const {
    return std::ranges::any_of(constants_, fits, &Constant::text);
  }

 private:
  enum class Tag : std::uint8_t {
    text = 1,
    integer = 3,
    real,
    long_integer,
    long_real,
    type,
    string,
    field,
    method,
    interface_method,
    name_and_type,
    method_handle = 15,
    method_type,
    dynamic_call = 18,
  };

  struct Constant {
    Tag tag = Tag::text;
    std::size_t first = 0;
    std::size_t second = 0;
    std::string text;
  };

  std::size_t number() {
    const auto byte = [&] { return std::size_t{static_cast<unsigned char>(bytes_.at(at_++))}; };
    const std::size_t high = byte();
    return (high << 8U) | byte();
  }

  Constant read_constant(Tag tag) {
    Constant constant{.tag = tag, .first = number()};
    switch (tag) {
      case Tag::text:
        constant.text = bytes_.substr(at_, constant.first);
        at_ += constant.first;
        return constant;
      case Tag::type:
      case Tag::string:
      case Tag::method_type:
        return constant;
      case Tag::method_handle:  // it points to a member among the constants
        at_ += 1;
        return constant;
      case Tag::long_integer:
      case Tag::long_real:
        at_ += 6;
        return constant;
      case Tag::integer:
      case Tag::real:
      case Tag::field:
      case Tag::method:
      case Tag::interface_method:
      case Tag::name_and_type:
      case Tag::dynamic_call:
        constant.second = number();
        return constant;
    }
    throw std::out_of_range("an unknown kind of constant");
  }

  const std::string& text(std::size_t index) const { return constants_.at(index).text; }
  const std::string& class_name(std::size_t index) const {
    return text(constants_.at(index).first);
  }

  std::string bytes_;
  std::size_t at_ = 8;
  std::vector<Constant> constants_;
  std::vector<std::size_t> interfaces_;
};

}  // namespace

bool leave_jvm_unchanged(const std::filesystem::path& folder,
                         const std::set<std::string>& stub_classes) {
  constexpr std::size_t max_class_bytes = std::size_t{4} << 20U;
  std::set<std::string> own;
  std::error_code missing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, missing)) {
    const std::string name = entry.path().lexically_relative(folder).replace_extension();
    if (entry.path().extension() == ".class" && !stub_classes.contains(name)) own.insert(name);
  }
  const auto is_allowed = [&](const std::string& member) {
    return own.contains(member.substr(0, member.find('.'))) || is_plain_member(member);
  };
  return std::ranges::all_of(own, [&](const std::string& name) {
    // One in the stub's package could stand in for a class that the stub uses.
    if (name.starts_with("parley/") || name.starts_with("java/")) return false;
    try {
      const ClassFile file(
          base::read_file(folder / (name + ".class"), max_class_bytes).value_or(""));
      return !file.has_text(is_shared_or_threaded) &&
             std::ranges::all_of(file.members(), is_allowed);
    } catch (const std::out_of_range&) {
      return false;
    }
  });
}

}  // namespace parley::languages
