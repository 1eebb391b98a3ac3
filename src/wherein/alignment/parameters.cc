#include "wherein/alignment/parameters.h"

#include <array>

namespace wherein {
namespace embedded {
std::string_view AlignmentParameters();
}

namespace {

template <typename Holder>
auto ScorersOf(Holder& parameters) {
  auto& keywords = parameters.keywords;
  auto& guesses = parameters.guesses;
  return std::array{&keywords.first, &keywords.presence, &keywords.second, &keywords.confidence,
                    &guesses.first,  &guesses.presence,  &guesses.second,  &guesses.confidence};
}

}  // namespace

const Parameters& ShippedParameters() {
  static const Parameters parameters = DecodeParameters(embedded::AlignmentParameters());
  return parameters;
}

std::string EncodeParameters(const Parameters& parameters) {
  ByteWriter writer;
  writer.PutArray(parameters.mean_meaning);
  Write(writer, parameters.calibration);
  writer.PutTexts(parameters.backdrops);
  Write(writer, parameters.backdrop_looks);
  for (const Scorer* scorer : ScorersOf(parameters)) {
    Write(writer, scorer->hidden);
    writer.PutArray(scorer->output);
  }
  return writer.Finish();
}

Parameters DecodeParameters(std::string_view bytes) {
  ByteReader reader(bytes);
  Parameters parameters{.mean_meaning = reader.GetArray<float>(),
                        .calibration = ReadCalibration(reader),
                        .backdrops = reader.GetTexts(),
                        .backdrop_looks = ReadMatrix(reader)};
  for (Scorer* scorer : ScorersOf(parameters)) *scorer = {ReadMatrix(reader), reader.GetArray<float>()};
  return parameters;
}

void Write(ByteWriter& writer, const Matrix& matrix) {
  writer.PutCount(matrix.columns());
  writer.PutArray(matrix.values());
}

Matrix ReadMatrix(ByteReader& reader) {
  const std::size_t columns = reader.GetCount();
  const std::vector<float> values = reader.GetArray<float>();
  Matrix matrix;
  for (std::size_t start = 0; columns > 0 && columns <= values.size() - start; start += columns) {
    matrix.AppendRow(std::span(values).subspan(start, columns));
  }
  return matrix;
}

}  // namespace wherein
