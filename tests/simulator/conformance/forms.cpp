#include "forms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace conformance {
namespace {

using Names = std::initializer_list<const char*>;

const Names integers = {"s16", "u16", "s32", "u32", "s64", "u64"};
const Names roundings = {"rn", "rz", "rm", "rp"};

char letter_of(std::string_view type) {
  if (type[0] == 'f') return type == "f32" ? 'f' : 'd';
  if (type.ends_with("32")) return 'r';
  return type.ends_with("64") ? 'l' : 'h';
}

class Forms {
 public:
  std::vector<Form> list;

  /// One instruction with its operands in order. In `types`, `T` stands for `type`.
  void add(const std::string& opcode, std::string_view type, std::string types,
           double tolerance = 0) {
    std::replace(types.begin(), types.end(), 'T', letter_of(type));
    std::string code = fmt::format("{}.{} %v0", opcode, type);
    for (std::size_t i = 1; i < types.size(); ++i) code += fmt::format(", %v{}", i);
    list.push_back({types, code, tolerance});
  }

  void add_each(Names opcodes, Names of_types, const char* types) {
    for (const char* opcode : opcodes) {
      for (const char* type : of_types) add(opcode, type, types);
    }
  }
};

void add_integers(Forms& forms) {
  forms.add_each({"add", "sub", "mul.lo", "mul.hi", "min", "max", "div", "rem"}, integers, "TTT");
  forms.add_each({"mad.lo", "mad.hi", "sad"}, integers, "TTTT");
  forms.add_each({"abs", "neg"}, {"s16", "s32", "s64"}, "TT");
  forms.add_each({"mul.wide"}, {"s16", "u16"}, "rTT");
  forms.add_each({"mul.wide"}, {"s32", "u32"}, "lTT");
  forms.add_each({"mad.wide"}, {"s32", "u32"}, "lTTl");
  forms.add_each({"mul24.lo"}, {"s32", "u32"}, "TTT");
  for (const char* code : {"add.cc.u32 %t32, %v1, %v2; addc.u32 %v0, %v3, %v4",
                           "sub.cc.u32 %t32, %v1, %v2; subc.u32 %v0, %v3, %v4",
                           "mad.lo.cc.u32 %t32, %v1, %v2, %v3; madc.hi.u32 %v0, %v1, %v2, %v4"}) {
    forms.list.push_back({"rrrrr", code});
  }
}

void add_bits(Forms& forms) {
  forms.add_each({"and", "or", "xor"}, {"b16", "b32", "b64"}, "TTT");
  forms.add_each({"not", "cnot"}, {"b16", "b32", "b64"}, "TT");
  forms.add_each({"shl"}, {"b16", "b32", "b64"}, "TTn");
  forms.add_each({"shr"}, integers, "TTn");
  forms.add_each({"popc", "clz"}, {"b32", "b64"}, "rT");
  forms.add_each({"brev"}, {"b32", "b64"}, "TT");
  forms.add_each({"bfind", "bfind.shiftamt"}, {"s32", "u32", "s64", "u64"}, "rT");
  forms.add_each({"bfe"}, {"s32", "u32", "s64", "u64"}, "TTnn");
  forms.add_each({"bfi"}, {"b32", "b64"}, "TTTnn");
  forms.add_each({"shf.l.wrap", "shf.r.wrap", "shf.l.clamp", "shf.r.clamp"}, {"b32"}, "TTTn");
  forms.add("prmt", "b32", "TTTT");
  forms.list.push_back({"rrrr", "lop3.b32 %v0, %v1, %v2, %v3, 0xd2"});
  forms.add_each({"and", "or", "xor"}, {"pred"}, "ppp");
  forms.add("not", "pred", "pp");
  forms.add_each({"selp"}, {"b16", "b32", "b64", "f32", "f64"}, "TTTp");
}

void add_floats(Forms& forms) {
  for (const std::string rounding : roundings) {
    for (const auto& [flags, type] : {std::pair{"", "f32"}, {".ftz", "f32"}, {"", "f64"}}) {
      const std::string modifiers = "." + rounding + flags;
      for (const char* opcode : {"add", "sub", "mul", "div"})
        forms.add(opcode + modifiers, type, "TTT");
      for (const char* opcode : {"sqrt", "rcp"}) forms.add(opcode + modifiers, type, "TT");
      forms.add("fma" + modifiers, type, "TTTT");
    }
  }
  forms.add_each({"add.sat", "mul.sat", "min.ftz", "max.ftz"}, {"f32"}, "TTT");
  forms.add_each({"min", "max", "copysign"}, {"f32", "f64"}, "TTT");
  forms.add_each({"abs", "neg"}, {"f32", "f64"}, "TT");
  forms.add_each({"testp.finite", "testp.infinite", "testp.number", "testp.notanumber",
                  "testp.normal", "testp.subnormal"},
                 {"f32", "f64"}, "pT");
  for (const char* opcode : {"rcp", "sqrt", "rsqrt", "sin", "cos", "ex2", "lg2"}) {
    forms.add(std::string(opcode) + ".approx", "f32", "fx", std::ldexp(1, -20));
  }
  forms.add("tanh.approx", "f32", "fx", std::ldexp(1, -11));
  for (const char* opcode : {"div.approx", "div.full"})
    forms.add(opcode, "f32", "fxx", std::ldexp(1, -22));
}

void add_comparisons(Forms& forms) {
  const Names ordered = {"setp.eq", "setp.ne", "setp.lt", "setp.le", "setp.gt", "setp.ge"};
  forms.add_each(ordered, integers, "pTT");
  forms.add_each(ordered, {"f32", "f64"}, "pTT");
  forms.add_each({"setp.equ", "setp.neu", "setp.ltu", "setp.leu", "setp.gtu", "setp.geu",
                  "setp.num", "setp.nan"},
                 {"f32", "f64"}, "pTT");
  forms.add_each({"setp.lo", "setp.ls", "setp.hi", "setp.hs"}, {"u32"}, "pTT");
  forms.add("setp.lt.ftz", "f32", "pTT");
  forms.add_each({"setp.lt.and", "setp.lt.or", "setp.lt.xor"}, {"s32"}, "pTTp");
}

void add_conversions(Forms& forms) {
  const auto add = [&](const std::string& modifiers, std::string_view to, std::string_view from) {
    forms.add(fmt::format("cvt{}.{}", modifiers, to), from, {letter_of(to), 'T'});
  };
  for (const char* to : integers) {
    for (const char* from : {"s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64"})
      add("", to, from);
  }
  for (const char* to : {"s8", "u8", "s16", "u16", "u32"}) add(".sat", to, "s32");
  for (const std::string rounding : roundings) {
    for (const char* real : {"f32", "f64"}) {
      for (const char* integer : integers) {
        add("." + rounding, real, integer);
        add("." + rounding + "i", integer, real);
      }
      add("." + rounding + "i", real, real);
    }
    add("." + rounding, "f32", "f64");
  }
  add("", "f64", "f32");
  add(".ftz", "f64", "f32");
  add(".sat", "f32", "f32");
}

void add_atomics(Forms& forms) {
  const auto add = [&](Names operations, Names of_types) {
    for (const std::string operation : operations) {
      for (const char* type : of_types) {
        const char letter = letter_of(type);
        const int bits = letter == 'r' || letter == 'f' ? 32 : 64;
        forms.list.push_back(
            {std::string(4, letter),
             fmt::format("st.global.{0} [%cell], %v1; atom.global.{1}.{0} %t{2}, [%cell], %v2{3}; "
                         "ld.volatile.global.{0} %v0, [%cell]",
                         type, operation, bits, operation == "cas" ? ", %v3" : "")});
      }
    }
  };
  add({"add"}, {"s32", "u64", "f32", "f64"});
  add({"min", "max"}, {"s32", "u32", "s64", "u64"});
  add({"inc", "dec"}, {"u32"});
  add({"and", "or", "xor", "exch", "cas"}, {"b32", "b64"});
}

void add_collectives(Forms& forms) {
  for (const char* mode : {"up", "down", "bfly", "idx"}) {
    forms.list.push_back({"rrnr", fmt::format("shfl.sync.{}.b32 %v0, %v1, %v2, %v3, -1", mode)});
    forms.list.push_back(
        {"prnr", fmt::format("shfl.sync.{}.b32 %t32|%v0, %v1, %v2, %v3, -1", mode)});
  }
  for (const char* mode : {"all", "any", "uni"}) {
    forms.list.push_back({"pp", fmt::format("vote.sync.{}.pred %v0, %v1, -1", mode)});
  }
  forms.list.push_back({"rp", "vote.sync.ballot.b32 %v0, !%v1, -1"});
  forms.list.push_back({"rl", "match.any.sync.b64 %v0, %v1, -1"});
  forms.list.push_back({"rr", "match.all.sync.b32 %v0, %v1, -1"});
  forms.list.push_back({"rp", "bar.red.popc.u32 %v0, 0, %v1"});
}

}  // namespace

std::vector<Form> all_forms() {
  Forms forms;
  for (const auto add : {add_integers, add_bits, add_floats, add_comparisons, add_conversions,
                         add_atomics, add_collectives}) {
    add(forms);
  }
  return forms.list;
}

}  // namespace conformance
