// A shader with a real race, which ThreadSanitizer must report in spite of races.supp.
#include <atomic>
#include <cstdint>
#include <thread>

#include <quadrille/pipeline/compute.hpp>
#include <quadrille/workers.hpp>

int main() {
    const quadrille::Workers two{2};
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<std::uint32_t> threads_seen{0};
    std::uint32_t unguarded = 0;
    quadrille::dispatch({4096}, [&](std::uint32_t i) {
        unguarded += i;
        // Relaxed, so that waiting for the other thread orders nothing.
        threads_seen.fetch_or(std::this_thread::get_id() == caller ? 1U : 2U,
                              std::memory_order_relaxed);
        while (threads_seen.load(std::memory_order_relaxed) != 3) std::this_thread::yield();
    });
}
