#include <quadrille/resource/buffer.hpp>

#include <quadrille/shader/storage.hpp>

#include "resource/transfer.hpp"
#include "simd/movement.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace detail {
namespace {

/// Room for a group of the widest texels.
constexpr std::size_t overrun_bytes = 512;

std::shared_ptr<Resource> make_buffer(std::size_t count, std::size_t element_size,
                                      const std::string& label) {
    if (count > max_buffer_bytes / element_size) {
        fail(ErrorCode::buffer_size, named("buffer", label), ": its size is ", count,
             " elements of ", element_size,
             " bytes, above the limit of 4 GiB. Split the data over several buffers.");
    }
    return std::make_shared<Resource>(named("buffer", label), count * element_size);
}

}  // namespace

Resource::Resource(std::string description, std::size_t byte_count)
    : name{std::move(description)},
      bytes{allocate_zeroed(byte_count + overrun_bytes)},
      size{byte_count} {}

Resource::~Resource() { release(bytes, size + overrun_bytes); }

void Resource::check_can_change() const {
    if (open_passes.load(std::memory_order_relaxed) != 0) {
        fail(ErrorCode::resource_in_use, name,
             ": it is being changed while a pass that uses it is still recording, so the draws "
             "already recorded "
             "would see the change too. Change it before or after the pass, or pass the changing "
             "values as bindings.");
    }
}

void check_range(const AnyBuffer& buffer, std::size_t element_size, std::size_t first,
                 std::size_t count) {
    const std::size_t size = buffer.size_bytes() / element_size;
    if (first > size || count > size - first) {
        fail(ErrorCode::buffer_range, buffer.handle().resource->name, ": first is ", first,
             " and the count is ", count, ", but it has ", size,
             element_size == 1 ? " bytes" : " elements",
             ". Use a smaller range or a larger buffer.");
    }
}

void fail_atomic_per_warp(const Resource& resource) {
    fail(ErrorCode::shader_stage, resource.name,
         ": a wide shader calls an atomic with only plain arguments, which would run once for "
         "each warp, not each lane. Make one of them wide, as in Wide<std::uint32_t>{1}.");
}

[[gnu::flatten]] void gather_words(const Resource& buffer, std::size_t element_size,
                                   const Wide<std::uint32_t>& index,
                                   std::span<Wide<std::uint32_t>> words) {
    const Wide<bool> inside = index < static_cast<std::uint32_t>(buffer.size / element_size);
    const Spilled offset{select(inside, index * element_size, 0U)};
    for (std::size_t first = 0; first < words.size(); first += 4) {
        const std::byte* base = buffer.bytes + (buffer.size == 0 ? 0 : 4 * first);
        const Words<Warp> loaded =
            load_records<Warp>([&](std::size_t lane) { return base + offset[lane]; });
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < 4; ++k) {
            if (first + k < words.size())
                std::construct_at(&words[first + k], select(inside, loaded[k], 0U));
        }
    }
}

}  // namespace detail

AnyBuffer::AnyBuffer(std::size_t count, std::size_t element_size, const std::string& label)
    : handle_{detail::make_buffer(count, element_size, label)} {}

void AnyBuffer::write_elements(std::size_t first, std::size_t element_size,
                               std::span<const std::byte> data) {
    detail::check_range(*this, element_size, first, data.size() / element_size);
    handle_.resource->check_can_change();
    detail::copy_bytes(data, bytes() + first * element_size);
}

}  // namespace quadrille
