#include <quadrille/pipeline/command_list.hpp>

namespace quadrille {

void CommandList::copy(const CopyEnd& source, const CopyEnd& destination) {
    detail::check_copy(source, destination);
    commands_.emplace_back([source, destination] { quadrille::copy(source, destination); });
}

void CommandList::generate_mips(const AnyTexture& texture) {
    detail::check_can_generate_mips(texture);
    commands_.emplace_back([texture] { AnyTexture{texture}.generate_mips(); });
}

void submit(const CommandList& list) {
    for (const detail::Command& command : list.commands_) command();
}

void submit(std::span<const CommandList> lists) {
    for (const CommandList& list : lists) submit(list);
}

}  // namespace quadrille
