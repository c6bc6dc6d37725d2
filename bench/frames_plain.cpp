#include "frame_list.hpp"

namespace quadrille::bench {

std::vector<Scene> plain_scenes() { return list_scenes<Plain>(); }

}  // namespace quadrille::bench
