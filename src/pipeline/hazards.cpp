#include "pipeline/hazards.hpp"

#include <algorithm>

#include "resource/texture_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

[[noreturn]] void fail_read_while_written(const std::string& command, const Handle& handle) {
    fail(ErrorCode::read_while_written, command, ": ", handle.resource->name,
         " is both written and read, so the result would depend on the order of the threads. "
         "Read a copy of it, or read it in a later pass.");
}

}  // namespace

void note_use(UseList& uses, const Handle& handle) {
    recording_uses = nullptr;  // The list's own copy of the handle is no further use.
    uses.add(handle);
    recording_uses = &uses;
}

void UseList::add(const Handle& handle) {
    saw_storage_ |= handle.access == Access::storage;
    std::vector<Handle>& known = uses_[handle.resource.get()];
    if (std::none_of(known.begin(), known.end(), [&](const Handle& use) {
            return use.part == handle.part && use.access == handle.access;
        })) {
        known.push_back(handle);
        if (known.size() == 1) ++handle.resource->open_passes;
    }
}

void UseList::close() {
    if (!std::exchange(open_, false)) return;
    for (const auto& [resource, known] : uses_) {
        if (!known.empty()) --known.front().resource->open_passes;
    }
}

void UseList::check(const std::string& command, std::span<const Handle> written) const {
    for (const Handle& target : written) {
        const auto entry = uses_.find(target.resource.get());
        if (entry == uses_.end()) continue;
        for (const Handle& use : entry->second) {
            if (overlap(use, target)) fail_read_while_written(command, target);
        }
    }
    for (const auto& [resource, known] : uses_) {
        for (const Handle& stored : known) {
            if (stored.access != Access::storage) continue;
            for (const Handle& use : known) {
                if (use.access == Access::read && overlap(use, stored))
                    fail_read_while_written(command, stored);
            }
        }
    }
}

void UseList::check_storage_can_change() const {
    for (const auto& [resource, known] : uses_) {
        for (const Handle& use : known) {
            if (use.access == Access::storage) resource->check_can_change();
        }
    }
}

void fail_if_attached(const Handle& texture) {
    for (const Handle& attachment : written_attachments) {
        if (overlap(attachment, texture)) fail_read_while_written("pass", texture);
    }
}

}  // namespace quadrille::detail
