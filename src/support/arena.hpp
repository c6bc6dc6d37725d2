// Memory for one batch of a pass, which any thread can take from and which is reused whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "support/platform.hpp"

namespace quadrille::detail {

class Arena {
public:
    /// Starts on a cache line, and has one to spare at its end for vector loads and stores.
    template <class T>
    T* allocate(std::size_t count) {
        const std::size_t size = (count * sizeof(T) + 127) / 64 * 64;
        const std::scoped_lock lock{mutex_};
        while (current_ < blocks_.size() && offset_ + size > blocks_[current_].get_deleter().size) {
            ++current_;
            offset_ = 0;
        }
        if (current_ == blocks_.size()) {
            // Small at first, so that a small draw touches little memory.
            const std::size_t block_size =
                std::max(size, blocks_.size() < 4 ? 128 * kib : 8192 * kib);
            blocks_.push_back(Block{allocate_zeroed(block_size), Release{block_size}});
        }
        used_ += size;
        offset_ += size;
        return reinterpret_cast<T*>(blocks_[current_].get() + offset_ - size);
    }

    [[nodiscard]] std::size_t bytes_used() const { return used_; }
    void reset() { current_ = offset_ = used_ = 0; }

private:
    static constexpr std::size_t kib = 1024;

    struct Release {
        std::size_t size;
        void operator()(std::byte* memory) const { release(memory, size); }
    };
    using Block = std::unique_ptr<std::byte, Release>;

    std::mutex mutex_;
    std::vector<Block> blocks_;
    std::size_t current_ = 0, offset_ = 0, used_ = 0;
};

}  // namespace quadrille::detail
