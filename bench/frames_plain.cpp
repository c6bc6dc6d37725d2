#include "frame_list.hpp"

namespace quadrille::bench {

Cases plain_scenes() { return list_scenes<Plain>(); }

}  // namespace quadrille::bench
