"""Record what `transformers` makes of one picture and a few texts, for the networks' tests.

pixi run -m bench python bench/record_reference.py src/wherein/networks/reference.safetensors
"""

import argparse
from pathlib import Path

import numpy as np
import reference_networks as networks
import sentencepiece
import skimage.data
import torch
from PIL import Image
from safetensors.torch import save_file
from weights_folder import default_weights

TEXTS = ["a photo of a cow.", "räucherstäbchen", "富士山", "", "very " * 100 + "long"]
IMAGENET = ([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
EVERY_NTH_PATCH = 29


def pixels(picture: np.ndarray, width: int, height: int, scale: tuple[list[float], list[float]]) -> torch.Tensor:
    """Enlarged by repeating pixels, which the tests can do exactly alike."""
    rows = np.arange(height) * picture.shape[0] // height
    columns = np.arange(width) * picture.shape[1] // width
    values = (picture[rows][:, columns] / 255 - scale[0]) / scale[1]
    return torch.tensor(values, dtype=torch.float32).permute(2, 0, 1)[None]


def tokens(weights: Path) -> torch.Tensor:
    tokenizer = sentencepiece.SentencePieceProcessor(model_file=str(weights / networks.SIGLIP / "tokenizer.model"))
    return torch.tensor([(tokenizer.encode(text)[:63] + [1] + [0] * 64)[:64] for text in TEXTS])


def main() -> None:
    torch.set_grad_enabled(False)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--weights", type=Path, default=default_weights())
    args = parser.parse_args()
    # NASA's portrait of Eileen Collins, in the public domain.
    picture = np.array(Image.fromarray(skimage.data.astronaut()).resize((112, 112), Image.Resampling.LANCZOS))
    siglip = networks.siglip_image(args.weights)(pixels(picture, 224, 224, ([0.5] * 3, [0.5] * 3)))
    dinov2 = networks.dinov2(args.weights)(pixels(picture, 252, 196, IMAGENET))
    detr = networks.detr(args.weights)(pixels(picture, 384, 320, IMAGENET))
    recorded = {
        "picture": torch.tensor(picture @ [65536, 256, 1]),
        "siglip": siglip.pooler_output[0],
        "text": networks.siglip_text(args.weights)(tokens(args.weights)).pooler_output,
        "dinov2": dinov2.last_hidden_state[0, 1::EVERY_NTH_PATCH],
        "detr.person": detr.logits[0].softmax(-1)[:, 1],
        "detr.boxes": detr.pred_boxes[0],
    }
    save_file({name: value.float().contiguous() for name, value in recorded.items()}, args.out)


if __name__ == "__main__":
    main()
