// Instructions on integers, bits and predicates.
#include <fmt/format.h>

#include "forms.hpp"

namespace conformance {
namespace {

const Names integers = {"s16", "u16", "s32", "u32", "s64", "u64"};
const Names bit_types = {"b16", "b32", "b64"};

void add_integer_arithmetic(Forms& forms) {
  forms.add_each({"add", "sub", "mul.lo", "mul.hi", "min", "max", "div", "rem"}, integers, "TTT");
  forms.add_each({"mad.lo", "mad.hi", "sad"}, integers, "TTTT");
  forms.add_each({"abs", "neg"}, {"s16", "s32", "s64"}, "TT");
  forms.add_each({"mul.wide"}, {"s16", "u16"}, "rTT");
  forms.add_each({"mul.wide"}, {"s32", "u32"}, "lTT");
  forms.add_each({"mad.wide"}, {"s16", "u16"}, "rTTr");
  forms.add_each({"mad.wide"}, {"s32", "u32"}, "lTTl");
  forms.add_each({"mul24.lo", "mul24.hi"}, {"s32", "u32"}, "TTT");
  forms.add_each({"mad24.lo", "mad24.hi"}, {"s32", "u32"}, "TTTT");
  forms.add_each({"add.sat", "sub.sat"}, {"s32"}, "TTT");
  forms.add_each(
      {"dp4a.s32", "dp4a.u32", "dp2a.lo.s32", "dp2a.lo.u32", "dp2a.hi.s32", "dp2a.hi.u32"},
      {"s32", "u32"}, "TTTT");
  forms.add_each({"vabsdiff2.u32.u32", "vabsdiff4.u32.u32"}, {"u32", "u32.add"}, "rrrr");
}

void add_carries(Forms& forms) {
  for (const char* type : {"s32", "u32", "s64", "u64"}) {
    const char letter = letter_of(type);
    for (const char* chain :
         {"add.cc.{0} {1}, %v1, %v2; addc.{0} %v0, %v3, {1}",
          "sub.cc.{0} {1}, %v1, %v2; subc.{0} %v0, %v3, {1}",
          "add.cc.{0} {1}, %v3, %v4; addc.cc.{0} {1}, %v1, %v2; addc.{0} %v0, {1}, {1}",
          "sub.cc.{0} {1}, %v3, %v4; subc.cc.{0} {1}, %v1, %v2; subc.{0} %v0, {1}, %v3",
          "mad.lo.cc.{0} {1}, %v1, %v2, %v3; madc.hi.{0} %v0, %v1, %v2, {1}",
          "mad.hi.cc.{0} {1}, %v1, %v2, %v3; madc.lo.{0} %v0, %v1, %v2, {1}",
          ("add.cc.{0} {1}, %v3, %v4; madc.lo.cc.{0} {1}, %v1, %v2, {1}; "
           "madc.hi.cc.{0} {1}, %v1, %v2, {1}; addc.{0} %v0, {1}, 0")}) {
      forms.add_formatted(std::string(5, letter), chain, type, letter == 'r' ? "%r0" : "%d0");
    }
  }
}

void add_bits(Forms& forms) {
  forms.add_each({"and", "or", "xor"}, bit_types, "TTT");
  forms.add_each({"not", "cnot"}, bit_types, "TT");
  forms.add_each({"shl"}, bit_types, "TTn");
  forms.add_each({"shr"}, integers, "TTn");
  forms.add_each({"shr"}, bit_types, "TTn");
  forms.add_each({"popc", "clz"}, {"b32", "b64"}, "rT");
  forms.add_each({"brev"}, {"b32", "b64"}, "TT");
  forms.add_each({"bfind", "bfind.shiftamt"}, {"s32", "u32", "s64", "u64"}, "rT");
  forms.add_each({"bfe"}, {"s32", "u32", "s64", "u64"}, "TTnn");
  forms.add_each({"bfi"}, {"b32", "b64"}, "TTTnn");
  forms.add_each({"shf.l.wrap", "shf.r.wrap", "shf.l.clamp", "shf.r.clamp"}, {"b32"}, "TTTn");
  forms.add_each({"bmsk.wrap", "bmsk.clamp"}, {"b32"}, "Tnn");
  forms.add_each({"szext.wrap", "szext.clamp"}, {"s32", "u32"}, "TTn");
  forms.add_each(
      {"prmt"}, {"b32", "b32.f4e", "b32.b4e", "b32.rc8", "b32.ecl", "b32.ecr", "b32.rc16"}, "rrrr");
  forms.add_code("rrnn", "and.b32 %r0, %v2, 31; sub.s32 %r1, %v3, 33; fns.b32 %v0, %v1, %r0, %r1");
  for (const int table : {0x00, 0x1b, 0x96, 0xd2, 0xe8, 0xff}) {
    forms.add_formatted("rrrr", "lop3.b32 %v0, %v1, %v2, %v3, {:#x}", table);
  }
  forms.add_each({"and", "or", "xor"}, {"pred"}, "ppp");
  forms.add_each({"not", "mov"}, {"pred"}, "pp");
}

void add_moves(Forms& forms) {
  forms.add_each({"mov"}, {"b16", "b32", "b64", "f32", "f64"}, "TT");
  forms.add_each({"selp"}, {"b16", "b32", "b64", "f32", "f64"}, "TTTp");
  for (const char* type : {"b16", "b32", "b64", "f32", "f64"}) {
    const char letter = letter_of(type);
    forms.add(fmt::format("slct.{}", type), "s32", {letter, letter, letter, 'T'});
    forms.add(fmt::format("slct.{}", type), "f32", {letter, letter, letter, 'T'});
  }
  forms.add("slct.ftz.b32", "f32", "rrrT");
  forms.add_code("rhh", "mov.b32 %v0, {%v1, %v2}");
  forms.add_code("lrr", "mov.b64 %v0, {%v1, %v2}");
  forms.add_code("lhhhh", "mov.b64 %v0, {%v1, %v2, %v3, %v4}");
  forms.add_code("rr", "mov.b32 {%h0, %h1}, %v1; mov.b32 %v0, {%h1, %h0}");
  forms.add_code("ll", "mov.b64 {%r0, %r1}, %v1; mov.b64 %v0, {%r1, %r0}");
  forms.add_code("rl", "mov.b64 {_, %v0}, %v1");
  forms.add_code("ll", "mov.b64 {%h0, %h1, %h2, %h3}, %v1; mov.b64 %v0, {%h2, %h0, %h3, %h1}");
  forms.add_code("rr",
                 ".reg .b8 %b<4>; mov.b32 {%b0, %b1, %b2, %b3}, %v1; "
                 "mov.b32 %v0, {%b2, %b0, %b3, %b1}");
  forms.add_code("lll",
                 ".reg .b128 %q; mov.b128 %q, {%v1, %v2}; mov.b128 {%d0, %d1}, %q; "
                 "mad.lo.u64 %v0, %d0, 3, %d1");
}

void add_integer_comparisons(Forms& forms) {
  forms.add_each({"setp.eq", "setp.ne", "setp.lt", "setp.le", "setp.gt", "setp.ge"}, integers,
                 "pTT");
  forms.add_each({"setp.eq", "setp.ne"}, bit_types, "pTT");
  forms.add_each({"setp.lo", "setp.ls", "setp.hi", "setp.hs"}, {"u16", "u32", "u64"}, "pTT");
  forms.add_each({"setp.lt.and", "setp.lt.or", "setp.lt.xor"}, {"s32"}, "pTTp");
  forms.add_code("prrp", "setp.ge.or.s32 %p0|%v0, %v1, %v2, !%v3");
  forms.add_each({"set.eq.u32", "set.lt.s32", "set.ge.f32"}, integers, "rTT");
  forms.add_each({"set.gt.and.u32", "set.ne.or.f32", "set.le.xor.s32"}, {"s32"}, "rTTp");
}

void add_integer_conversions(Forms& forms) {
  const Names all = {"s8", "u8", "s16", "u16", "s32", "u32", "s64", "u64"};
  for (const std::string_view to : all) {
    for (const std::string_view from : all) {
      const std::string types = {letter_of(to), 'T'};
      forms.add(fmt::format("cvt.{}", to), from, types);
      // ptxas refuses .sat where every value fits.
      const int spare =
          std::stoi(std::string(to.substr(1))) - std::stoi(std::string(from.substr(1)));
      const bool fits = to[0] == from[0] ? spare >= 0 : to[0] == 's' && spare > 0;
      if (!fits) forms.add(fmt::format("cvt.sat.{}", to), from, types);
    }
  }
  // A register may be wider than its type.
  for (const std::string_view opcode :
       {"cvt.s32.s8", "cvt.s32.s16", "cvt.u32.u8", "cvt.s8.s32", "cvt.u16.s8"}) {
    forms.add_formatted("rr", "mov.b32 %r0, %v1; {} %v0, %r0", opcode);
  }
  for (const std::string_view opcode :
       {"cvt.s64.s8", "cvt.s64.s16", "cvt.s64.s32", "cvt.u32.s16"}) {
    forms.add_formatted("ll", "mov.b64 %d0, %v1; {} %v0, %d0", opcode);
  }
}

}  // namespace

void add_integer_forms(Forms& forms) {
  for (const auto add : {add_integer_arithmetic, add_carries, add_bits, add_moves,
                         add_integer_comparisons, add_integer_conversions}) {
    add(forms);
  }
}

}  // namespace conformance
