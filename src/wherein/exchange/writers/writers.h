#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "wherein/exchange/writer.h"

namespace wherein {

std::unique_ptr<FormatWriter> MakePngWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeCocoWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeYoloBoxWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeYoloPolygonWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeVocWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeCropWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeCsvWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<FormatWriter> MakeXmpWriter(ExportFolder& folder, const DatasetPlan& plan);

// To a hundredth, with no trailing zeros.
std::string PixelText(double pixels);

// Each object's pixels get value_of(its place), smaller objects over larger. Defined for 8 and 16 bits.
template <typename Value>
Grid<Value> PaintObjects(const ExportedPhoto& photo, Value unlabelled, Value ignored,
                         const std::function<Value(std::size_t)>& value_of);

}  // namespace wherein
