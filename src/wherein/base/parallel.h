#pragma once

#include <cstddef>
#include <functional>

namespace wherein {

// Calls work(0) to work(count - 1) on the allowed threads, and rethrows the first exception.
void ParallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

// Runs `work` with at most `threads` threads for its parallel loops. Zero allows every core.
void WithThreads(int threads, const std::function<void()>& work);

// How many threads a parallel loop started here would use.
int AllowedThreads();

}  // namespace wherein
