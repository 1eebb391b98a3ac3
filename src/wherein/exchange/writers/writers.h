#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "wherein/exchange/writer.h"

namespace wherein {

std::unique_ptr<Writer> MakePngWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeCocoWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeYoloBoxWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeYoloPolygonWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeVocWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeCropWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeCsvWriter(ExportFolder& folder, const DatasetPlan& plan);
std::unique_ptr<Writer> MakeXmpWriter(ExportFolder& folder, const DatasetPlan& plan);

// To a hundredth, with no trailing zeros.
std::string PixelText(double pixels);

// Each object's pixels get value_of(its place), smaller objects over larger. Defined for 8 and 16 bits.
template <typename Value>
Grid<Value> PaintObjects(const ExportedPhoto& photo, Value unlabelled, Value ignored,
                         const std::function<Value(std::size_t)>& value_of);

}  // namespace wherein
