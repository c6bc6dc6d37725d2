#include "frame_list.hpp"

namespace quadrille::bench {

std::vector<Scene> wide_scenes() { return list_scenes<Wide>(); }

}  // namespace quadrille::bench
