// Which resources a command reads and writes. Reading what the same command writes would make the
// result depend on the order of the threads, so it is refused.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <quadrille/resource/handle.hpp>

namespace quadrille::detail {

/// Keeps what it lists alive, and until `close()` keeps it from being changed.
class UseList {
public:
    UseList() = default;
    ~UseList() { close(); }
    UseList(const UseList&) = delete;
    UseList& operator=(const UseList&) = delete;

    void add(const Handle& handle);
    void close();

    /// Throws if a pass that is still recording uses any of the storage in the list.
    void check_storage_can_change() const;

    /// Whether any storage was added since the last call.
    bool take_saw_storage() { return std::exchange(saw_storage_, false); }

    /// Throws if a handle in the list overlaps `written`, or storage in the list is also read.
    void check(const std::string& command, std::span<const Handle> written) const;

private:
    std::unordered_map<const Resource*, std::vector<Handle>> uses_;
    bool open_ = true;
    bool saw_storage_ = false;
};

/// What the pass that this thread is working for writes. It catches the textures that a shader
/// reaches without going through its bindings.
constinit inline thread_local std::span<const Handle> written_attachments{};

void fail_if_attached(const Handle& texture);

inline void check_not_attached(const Handle& texture) {
    for (const Handle& attachment : written_attachments) {
        if (attachment.resource == texture.resource) fail_if_attached(texture);
    }
}

class AttachmentScope {
public:
    explicit AttachmentScope(std::span<const Handle> written)
        : outer_{std::exchange(written_attachments, written)} {}
    ~AttachmentScope() { written_attachments = outer_; }
    AttachmentScope(const AttachmentScope&) = delete;
    AttachmentScope& operator=(const AttachmentScope&) = delete;

private:
    std::span<const Handle> outer_;
};

}  // namespace quadrille::detail
