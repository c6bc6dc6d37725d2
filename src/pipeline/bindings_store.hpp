// A command's own copies of the user's bindings.
#pragma once

#include <memory_resource>
#include <utility>
#include <vector>

#include <quadrille/pipeline/draw_call.hpp>

#include "pipeline/hazards.hpp"

namespace quadrille::detail {

class BindingsStore {
public:
    BindingsStore() = default;
    ~BindingsStore() {
        for (const auto& [destroy, copy] : to_destroy_) {
            if (destroy != nullptr) destroy(copy);
        }
    }
    BindingsStore(const BindingsStore&) = delete;
    BindingsStore& operator=(const BindingsStore&) = delete;

    /// Each handle among the bindings adds itself to `uses` as it is copied.
    const void* keep(const BindingsRef& bindings, UseList& uses) {
        void* copy = memory_.allocate(bindings.size, bindings.alignment);
        if (bindings.destroy != nullptr) to_destroy_.emplace_back(nullptr, copy);
        struct Recording {
            UseList* outer;
            ~Recording() { recording_uses = outer; }
        };
        const Recording recording{std::exchange(recording_uses, &uses)};
        bindings.copy(copy, bindings.value);
        if (bindings.destroy != nullptr) to_destroy_.back().first = bindings.destroy;
        return copy;
    }

private:
    std::pmr::monotonic_buffer_resource memory_;
    std::vector<std::pair<void (*)(void*), void*>> to_destroy_;
};

}  // namespace quadrille::detail
