#include "wherein/drawing/canvas.h"

#include <pango/pangocairo.h>

#include <numbers>

#include "wherein/base/error.h"
#include "wherein/photo/text.h"

namespace wherein {

struct Canvas::Tools {
  explicit Tools(Size size)
      : surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height), cairo_surface_destroy),
        context(cairo_create(surface.get()), cairo_destroy),
        layout(pango_cairo_create_layout(context.get()), g_object_unref),
        cairo(context.get()) {
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
      Fail("cannot draw a picture of {} by {} pixels", size.width, size.height);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_MIDDLE);
  }

  void SetColour(Rgb colour, float opacity = 1) const {
    cairo_set_source_rgba(cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0, opacity);
  }

  void Trace(std::span<const Polygon> polygons, const Box& frame) const {
    for (const Polygon& polygon : polygons) {
      cairo_new_sub_path(cairo);
      for (const auto [x, y] : polygon)
        cairo_line_to(cairo, frame.x0 + x * frame.Width(), frame.y0 + y * frame.Height());
      cairo_close_path(cairo);
    }
  }

  void SetText(std::string_view text, const TextStyle& style) const {
    const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
        pango_font_description_from_string("Inter, Ubuntu, Noto Sans, DejaVu Sans, sans-serif"),
        pango_font_description_free);
    pango_font_description_set_weight(font.get(), style.bold ? PANGO_WEIGHT_MEDIUM : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font.get(), style.height * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_width(layout.get(), style.widest * PANGO_SCALE);
    pango_layout_set_auto_dir(layout.get(), FALSE);
    pango_layout_set_text(layout.get(), TidyText(text).c_str(), -1);
  }

  std::uint32_t* Row(int y) const {
    return reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()) +
                                            y * cairo_image_surface_get_stride(surface.get()));
  }
  Size size() const {
    return {cairo_image_surface_get_width(surface.get()), cairo_image_surface_get_height(surface.get())};
  }

  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context;
  std::unique_ptr<PangoLayout, decltype(&g_object_unref)> layout;
  cairo_t* cairo;
};

Canvas::Canvas(Size size, Rgb ground) : tools_(std::make_unique<Tools>(size)) {
  tools_->SetColour(ground);
  cairo_paint(tools_->cairo);
}

Canvas::~Canvas() = default;

void Canvas::DrawImage(const Image& image, Point corner) {
  const int left = corner.x;
  const int top = corner.y;
  const Size size = tools_->size();
  Check(left >= 0 && top >= 0 && left + image.width() <= size.width && top + image.height() <= size.height,
        "a picture to fit its canvas");
  cairo_surface_flush(tools_->surface.get());
  for (int y = 0; y < image.height(); ++y) {
    std::ranges::transform(image.Row(y), tools_->Row(top + y) + left,
                           [](Rgb pixel) { return pixel.red << 16 | pixel.green << 8 | pixel.blue; });
  }
  cairo_surface_mark_dirty(tools_->surface.get());
}

void Canvas::FillRoundedBox(const Box& box, float radius, Rgb colour, float opacity) {
  constexpr double kQuarter = std::numbers::pi / 2;
  cairo_t* cairo = tools_->cairo;
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, box.x1 - radius, box.y1 - radius, radius, 0, kQuarter);
  cairo_arc(cairo, box.x0 + radius, box.y1 - radius, radius, kQuarter, 2 * kQuarter);
  cairo_arc(cairo, box.x0 + radius, box.y0 + radius, radius, 2 * kQuarter, 3 * kQuarter);
  cairo_arc(cairo, box.x1 - radius, box.y0 + radius, radius, 3 * kQuarter, 4 * kQuarter);
  tools_->SetColour(colour, opacity);
  cairo_fill(cairo);
}

void Canvas::FillShape(std::span<const Polygon> polygons, const Box& frame, Rgb colour, float opacity) {
  tools_->Trace(polygons, frame);
  tools_->SetColour(colour, opacity);
  cairo_fill(tools_->cairo);
}

void Canvas::LineShape(std::span<const Polygon> polygons, const Box& frame, Rgb colour, float width, bool dashed) {
  cairo_t* cairo = tools_->cairo;
  cairo_save(cairo);
  tools_->Trace(polygons, frame);
  cairo_clip_preserve(cairo);
  const double dash = 3 * width;
  cairo_set_dash(cairo, &dash, dashed ? 1 : 0, 0);
  cairo_set_line_width(cairo, 2 * width);
  tools_->SetColour(colour);
  cairo_stroke(cairo);
  cairo_restore(cairo);
}

Point Canvas::Measure(std::string_view text, const TextStyle& style) {
  tools_->SetText(text, style);
  Size size;
  pango_layout_get_pixel_size(tools_->layout.get(), &size.width, &size.height);
  return Point(size.width, size.height);
}

void Canvas::DrawText(std::string_view text, Point corner, const TextStyle& style, Rgb colour) {
  tools_->SetText(text, style);
  tools_->SetColour(colour);
  cairo_move_to(tools_->cairo, corner.x, corner.y);
  pango_cairo_show_layout(tools_->cairo, tools_->layout.get());
  cairo_new_path(tools_->cairo);
}

Image Canvas::ToImage() const {
  cairo_surface_flush(tools_->surface.get());
  Image image(tools_->size());
  for (int y = 0; y < image.height(); ++y) {
    std::transform(tools_->Row(y), tools_->Row(y) + image.width(), image.Row(y).begin(),
                   [](std::uint32_t pixel) { return Rgb(pixel >> 16, pixel >> 8, pixel); });
  }
  return image;
}

}  // namespace wherein
