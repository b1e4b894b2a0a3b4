// Stands in for glog/logging.h, which Paddle's wheel does not ship. Messages are dropped unevaluated, as
// glog drops them at its default verbosity. A failed check ends the process, as it does there.

#pragma once

#include <cstdlib>
#include <iostream>
#include <sstream>

namespace verispmd_logging {

// The temporary lives until the whole message has been written to it.
struct Message {
  bool is_fatal;
  std::ostringstream text;
  ~Message() {
    if (is_fatal) std::abort();
  }
};

struct Discard {
  void operator&(const std::ostream&) {}
};

constexpr bool kINFO = false, kWARNING = false, kERROR = false, kFATAL = true;

}  // namespace verispmd_logging

#define VERISPMD_MESSAGE(written, is_fatal) \
  !(written) ? (void)0 : verispmd_logging::Discard() & verispmd_logging::Message{is_fatal}.text.flush()

#define VLOG_IS_ON(level) false
#define VLOG(level) VERISPMD_MESSAGE(false, false)
#define VLOG_IF(level, condition) VLOG(level)
#define DVLOG(level) VLOG(level)
#define LOG_IF(severity, condition) VERISPMD_MESSAGE(condition, verispmd_logging::k##severity)
#define LOG(severity) VERISPMD_MESSAGE(true, verispmd_logging::k##severity)
#define LOG_FIRST_N(severity, n) LOG(severity)
#define CHECK(condition) VERISPMD_MESSAGE(!(condition), true)
#define CHECK_EQ(a, b) CHECK((a) == (b))
#define CHECK_NE(a, b) CHECK((a) != (b))
#define CHECK_LT(a, b) CHECK((a) < (b))
#define CHECK_LE(a, b) CHECK((a) <= (b))
#define CHECK_GT(a, b) CHECK((a) > (b))
#define CHECK_GE(a, b) CHECK((a) >= (b))
#define DCHECK(condition) VLOG(0)
