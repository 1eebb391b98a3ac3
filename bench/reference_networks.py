"""The three networks as `transformers` runs them, from a folder laid out as wherein's weights are."""

import re
from pathlib import Path

import transformers
from safetensors.torch import load_file
from torch.nn import Module

SIGLIP = "siglip2-base-patch16-224"


def siglip_image(weights: Path) -> Module:
    return transformers.SiglipVisionModel.from_pretrained(weights / SIGLIP, config=transformers.SiglipVisionConfig())


def siglip_text(weights: Path) -> Module:
    config = transformers.SiglipTextConfig(vocab_size=256000)
    return transformers.SiglipTextModel.from_pretrained(weights / SIGLIP, config=config)


def dinov2(weights: Path) -> Module:
    config = transformers.Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518)
    return transformers.Dinov2Model.from_pretrained(weights / "dinov2-small", config=config)


def _detr_name(name: str) -> str:
    """The checkpoint names its ResNet as timm does; this is the same ResNet as `transformers` names it."""
    for pattern, replacement in (
        (r"conv_encoder\.model\.conv1", "model.embedder.embedder.convolution"),
        (r"conv_encoder\.model\.bn1", "model.embedder.embedder.normalization"),
        (r"conv_encoder\.model\.layer(\d)", lambda match: f"model.encoder.stages.{int(match[1]) - 1}.layers"),
        (r"\.conv(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.convolution."),
        (r"\.bn(\d)\.", lambda match: f".layer.{int(match[1]) - 1}.normalization."),
        (r"downsample\.0", "shortcut.convolution"),
        (r"downsample\.1", "shortcut.normalization"),
        (r"out_proj", "o_proj"),
        (r"\.fc(\d)", r".mlp.fc\1"),
    ):
        name = re.sub(pattern, replacement, name)
    return name


def detr(weights: Path) -> Module:
    config = transformers.DetrConfig(backbone_config=transformers.ResNetConfig(out_features=["stage4"]), num_labels=91)
    model = transformers.DetrForObjectDetection(config)
    tensors = load_file(weights / "detr-resnet-50" / "model.safetensors")
    model.load_state_dict({_detr_name(name): value for name, value in tensors.items() if "num_batches" not in name})
    return model.eval()
