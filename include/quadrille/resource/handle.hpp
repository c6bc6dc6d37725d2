// Buffers and textures are shared handles: a copy names the same memory, and keeps it alive.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace quadrille::detail {

/// The memory behind a handle. Loads may safely run a little past its end.
struct Resource {
    Resource(std::string description, std::size_t byte_count);
    virtual ~Resource();
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    /// Throws if a pass that uses this is still being recorded: its earlier draws would see the
    /// change too.
    void check_can_change() const;

    std::string name;  ///< For messages: `buffer "corners"`.
    std::byte* bytes;
    std::size_t size;
    std::atomic<int> open_passes{0};
};

/// The part of a texture that a handle names. A buffer has one level and one layer.
struct Subresources {
    std::uint32_t first_level = 0, levels = 1;
    std::uint32_t first_layer = 0, layers = 1;

    bool operator==(const Subresources&) const = default;
};

enum class Access : std::uint8_t { read, storage };

class Handle;
class UseList;

/// Set while bindings are copied. That is how a pass learns which resources a user's struct holds.
constinit inline thread_local UseList* recording_uses = nullptr;
void note_use(UseList& uses, const Handle& handle);

class Handle {
public:
    explicit Handle(std::shared_ptr<Resource> owned) : resource{std::move(owned)} {}

    // There is no move, so no handle is ever empty.
    Handle(const Handle& other) : resource{other.resource}, part{other.part}, access{other.access} {
        if (recording_uses != nullptr) note_use(*recording_uses, *this);
    }
    Handle& operator=(const Handle&) = default;
    ~Handle() = default;

    std::shared_ptr<Resource> resource;
    Subresources part{};
    Access access = Access::read;
};

/// Any contiguous container of plain data.
template <class Range>
concept PlainRange = requires(const Range& range) {
    std::size(range);
    requires std::is_trivially_copyable_v<std::remove_pointer_t<decltype(std::data(range))>>;
};

template <class Range>
using ValueOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;

}  // namespace quadrille::detail
