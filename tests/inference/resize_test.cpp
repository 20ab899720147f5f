#include "inference/engine/resize.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace radask::test {
namespace {

TEST(Resize, KeepsAFlatPictureFlatAndPadsWithBlack) {
  EXPECT_TRUE(rc::check([](std::uint8_t grey, bool crops) {
    Picture picture{*rc::gen::inRange(1, 300), *rc::gen::inRange(1, 300)};
    picture.pixels.assign(static_cast<std::size_t>(picture.width) * picture.height, grey);
    const auto [square, region] = toSquare(picture, 16, crops ? Framing::CentreCrop : Framing::Whole);
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 16; ++x) {
        const double across = region.left + (x + 0.5) / 16 * region.width;
        const double down = region.top + (y + 0.5) / 16 * region.height;
        const bool onPicture = across > 0 && across < 1 && down > 0 && down < 1;
        RC_ASSERT(onPicture || !crops);
        RC_ASSERT(square.pixels[y * 16 + x] == (onPicture ? grey : 0));
      }
    }
  }));
}

}  // namespace
}  // namespace radask::test
