#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <utility>

#include "wherein/base/file.h"

namespace wherein {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds kRedrawOnTerminal{0.1};
constexpr Seconds kRedrawInLog{10};
constexpr int kBarWidth = 24;

// Standard error is one screen, shared by every thread.
struct ProgressLine {
  std::mutex mutex;
  bool on_terminal = isatty(STDERR_FILENO) != 0;
  bool drawn = false;
  std::string stage;
  std::size_t first_done = 0;
  Clock::time_point started;
  Clock::time_point last_drawn = Clock::now();
};

ProgressLine& TheLine() {
  static ProgressLine line;
  return line;
}

void Write(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

void Erase(ProgressLine& line) {
  if (std::exchange(line.drawn, false)) Write(stderr, "\r\033[K");
}

std::string Grouped(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : Format("{},{:03}", Grouped(count / 1000), count % 1000);
}

std::string Duration(double seconds) {
  if (seconds < 90) return Format("{:.0f} s", seconds);
  return seconds < 5400 ? Format("{:.0f} min", seconds / 60) : Format("{:.1f} h", seconds / 3600);
}

std::string Describe(const ProgressLine& line, const Progress& progress, Seconds elapsed) {
  std::string text = Printable(progress.stage) + "  ";
  if (progress.total == 0) return progress.done > 0 ? text + Grouped(progress.done) : text;
  const std::size_t done = std::min(progress.done, progress.total);
  if (line.on_terminal) {
    const std::size_t filled = kBarWidth * done / progress.total;
    text += Format("[{:=<{}}{:<{}}] ", "", filled, "", kBarWidth - filled);
  }
  text += Format("{} of {}", Grouped(done), Grouped(progress.total));
  if (done > line.first_done && elapsed.count() >= 1) {
    text += Format(", {} left", Duration(elapsed.count() * (progress.total - done) / (done - line.first_done)));
  }
  return text;
}

std::string Link(std::string_view file, std::string_view text) {
  return Format("\033]8;;{}\033\\{}\033]8;;\033\\", FileUri(file), text);
}

}  // namespace

bool OutputIsTerminal() { return isatty(STDOUT_FILENO) != 0; }

void PrintLine(std::string_view line) {
  EndProgress();
  Write(stdout, line);
  Write(stdout, "\n");
}

void PrintJson(const Json& json) { PrintLine(ToText(json)); }

std::string Printable(std::string_view text) {
  std::string printable;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const unsigned char byte = text[i];
    const bool c1_control = byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    i += c1_control ? 1 : 0;
    printable += byte < 0x20 || byte == 0x7F || c1_control ? '?' : text[i];
  }
  return printable;
}

std::size_t Columns(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

void PrintTable(const std::vector<std::vector<Cell>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Columns(row[i].text));
  }
  const bool styled = OutputIsTerminal();
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = Printable(row[i].text);
      line += styled && !row[i].file.empty() ? Link(row[i].file, text) : text;
      if (i + 1 < row.size()) line.append(widths[i] - Columns(row[i].text) + 2, ' ');
    }
    PrintLine(styled && &row == &rows.front() ? Format("\033[1m{}\033[0m", line) : line);
  }
}

void Remark(std::string_view text) {
  ProgressLine& line = TheLine();
  const std::scoped_lock lock(line.mutex);
  Erase(line);
  std::fflush(stdout);
  // A message may have several lines, such as a query with a pointer under one word.
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    Write(stderr, Printable(text.substr(start, end - start)) + "\n");
    start = end + 1;
  }
}

void ShowProgress(const Progress& progress) {
  ProgressLine& line = TheLine();
  const std::scoped_lock lock(line.mutex);
  const Clock::time_point now = Clock::now();
  // Time left is judged from a stage's first step on, since loading comes before that.
  if (progress.stage != line.stage || line.first_done == 0) {
    line.stage = progress.stage;
    line.first_done = progress.done;
    line.started = now;
  }
  if (now - line.last_drawn < (line.on_terminal ? kRedrawOnTerminal : kRedrawInLog)) return;
  line.last_drawn = now;
  std::string text = Describe(line, progress, now - line.started);
  if (line.on_terminal) {
    // A line that wraps cannot be erased.
    winsize screen{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &screen);
    text = "\r" + text.substr(0, (screen.ws_col > 0 ? screen.ws_col : 80) - 1) + "\033[K";
    line.drawn = true;
  } else {
    text += '\n';
  }
  Write(stderr, text);
}

void EndProgress() {
  ProgressLine& line = TheLine();
  const std::scoped_lock lock(line.mutex);
  Erase(line);
}

bool Confirm(std::string_view question) {
  if (isatty(STDIN_FILENO) == 0) return false;
  std::fflush(stdout);
  Write(stderr, Format("{} [y/N] ", question));
  const int answer = std::getchar();
  return answer == 'y' || answer == 'Y';
}

std::string Counted(std::uint64_t count, std::string_view noun) {
  return Format("{} {}{}", Grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace wherein
