/// @file
/// Declares the cases of a program. A case returns whether its result is right.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot stand in parentheses.

/// A mistake that the simulator must report as `kind`. The body sees `fixed`, which mends it.
///
/// The report must name a line marked `// FAULT`: one between the end of the previous case and the
/// end of this one, or one in the file's unnamed namespace, which all its cases share.
#define MISTAKE(name, kind)                                             \
  template <bool fixed>                                                 \
  bool name();                                                          \
  const bool name##_added = cases::add(#name, name<true>, name<false>); \
  template <bool fixed>                                                 \
  bool name()

// NOLINTEND(bugprone-macro-parentheses)

/// Like #MISTAKE, for one that draws only a warning.
#define WARNING(name, kind) MISTAKE(name, kind)

/// A right program, about which the simulator must say nothing.
#define RIGHT(name)                                           \
  bool name();                                                \
  const bool name##_added = cases::add(#name, name, nullptr); \
  bool name()

namespace cases {

using Form = bool (*)();

/// Makes a case known to `main`, and returns true.
bool add(const char* name, Form right, Form faulty);

}  // namespace cases
