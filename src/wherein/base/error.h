#pragma once

#include <fmt/base.h>

#include <stdexcept>
#include <string>

namespace wherein {

// A failure that the user can act on. The message says what happened, to which file or word, and what to do.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The request itself is wrong: an option, a query, a value past a stated limit. Exit status 2, HTTP 400.
class UsageError : public Error {
 public:
  using Error::Error;
};

// The request names a photo, word or correction that the library does not have. HTTP 404.
class NotFoundError : public Error {
 public:
  using Error::Error;
};

// Stored bytes are not what was written. Derived data is rebuilt when this is caught.
class DamagedError : public Error {
 public:
  using Error::Error;
};

// The caller asked to stop. Finished work has been kept.
class Cancelled : public Error {
 public:
  Cancelled() : Error("stopped") {}
};

std::string FormatArguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, without the cost of compiling fmt/format.h into every file.
template <typename... Arguments>
std::string Format(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return FormatArguments(pattern.str, fmt::make_format_args(arguments...));
}

template <typename Kind = Error, typename... Arguments>
[[noreturn]] void Fail(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw Kind(FormatArguments(pattern.str, fmt::make_format_args(arguments...)));
}

// For our own mistakes, not the user's.
inline void Check(bool condition, const char* expectation) {
  if (!condition) throw std::logic_error(std::string("internal error: expected ") + expectation);
}

}  // namespace wherein
