#include "wherein/networks/text_encoder.h"

#include <sentencepiece_processor.h>

#include <algorithm>
#include <future>

#include "wherein/base/parallel.h"
#include "wherein/networks/siglip.h"

namespace wherein {
namespace {

constexpr int kTokens = 64;
constexpr int kEndToken = 1;
constexpr int kPaddingToken = 0;
constexpr std::size_t kLongestText = 4096;  // Bytes: far more than the tokens can hold.

// The table of tokens is twice the size of all the rest, so it stays in the file and the graph takes its rows.
graph::Graph Build(Layers& layers) {
  const graph::Value tokens = graph::FloatInput({1, kTokens, kMeaningWidth});
  const TransformerLayout layout = SiglipLayout("text_model");
  graph::Value x =
      graph::Add(tokens, Layers::Tokens(layers.weights().Rows("text_model.embeddings.position_embedding.weight")));
  x = graph::Reshape(graph::Pick(layers.Transformer(x, layout, 0, kSiglipBlocks), 1, kTokens - 1),
                     {1, 1, kMeaningWidth});
  x = layers.Norm(x, "text_model.final_layer_norm", layout.epsilon);
  return {{tokens}, {Layers::FloatLinear(x, layers.Read("text_model.head"))}};
}

std::unique_ptr<sentencepiece::SentencePieceProcessor> LoadTokenizer(const Path& path) {
  VerifyWeights(WeightsFile::kTokenizer, path);
  auto tokenizer = std::make_unique<sentencepiece::SentencePieceProcessor>();
  if (!tokenizer->Load(path.string()).ok()) Fail("cannot read the tokenizer {}", path.string());
  return tokenizer;
}

}  // namespace

struct TextEncoder::Parts {
  std::unique_ptr<sentencepiece::SentencePieceProcessor> tokenizer;
  Network network;
};

TextEncoder::TextEncoder(const WeightsOptions& weights, const Monitor& monitor) {
  auto tokenizer =
      std::async(std::launch::async, LoadTokenizer, FetchWeights(WeightsFile::kTokenizer, weights, monitor));
  Network network("siglip-text", WeightsFile::kSiglip, Build, {.weights = weights}, monitor);
  parts_ = std::make_unique<Parts>(tokenizer.get(), std::move(network));
}

TextEncoder::TextEncoder(TextEncoder&& other) noexcept = default;
TextEncoder& TextEncoder::operator=(TextEncoder&& other) noexcept = default;
TextEncoder::~TextEncoder() = default;

Matrix TextEncoder::Embed(std::span<const std::string> texts) const {
  const std::span<const float> table = parts_->network.weights().Values("text_model.embeddings.token_embedding.weight");
  Matrix embeddings(static_cast<int>(texts.size()), kMeaningWidth);
  ParallelFor(texts.size(), [&](std::size_t i) {
    std::vector<int> ids = parts_->tokenizer->EncodeAsIds(texts[i].substr(0, kLongestText));
    ids.resize(std::min<std::size_t>(ids.size(), kTokens - 1));
    ids.push_back(kEndToken);
    ids.resize(kTokens, kPaddingToken);
    Matrix tokens;
    for (const std::size_t id : ids) tokens.AppendRow(table.subspan(id * kMeaningWidth, kMeaningWidth));
    std::ranges::copy(parts_->network.Run({tokens}).front().values(), embeddings.Row(static_cast<int>(i)).begin());
  });
  parts_->network.weights().Release();
  NormalizeRows(embeddings);
  return embeddings;
}

}  // namespace wherein
