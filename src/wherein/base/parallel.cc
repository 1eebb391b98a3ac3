#include "wherein/base/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace wherein {

void ParallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Isolated, so that a thread that waits here while holding a lock never picks up an outer task that needs it.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

void WithThreads(int threads, const std::function<void()>& work) {
  if (threads <= 0 || threads >= AllowedThreads()) {
    work();
    return;
  }
  tbb::task_arena(threads).execute(work);
}

int AllowedThreads() { return tbb::this_task_arena::max_concurrency(); }

}  // namespace wherein
