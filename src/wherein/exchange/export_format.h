#pragma once

#include <cstdint>
#include <string_view>

namespace wherein {

enum class ExportFormat : std::uint8_t { kPng, kCoco, kYolo, kYoloSeg, kVoc, kCrops, kCsv, kXmp };

// "png", "coco", "yolo", "yolo-seg", "voc", "crops", "csv" or "xmp". Throws UsageError.
ExportFormat ExportFormatNamed(std::string_view name);
std::string_view Name(ExportFormat format);

}  // namespace wherein
