"""Writes what Hugging Face's transformers gives for each kind of encoder: publisher_outputs.py FOLDER

The engine's tests compare against it when RADASK_PUBLISHER_OUTPUTS names that folder.
Needs torch, transformers and a connection to the hub.
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer, CLIPConfig, CLIPModel

TEXTS = [
    "Which organ is shown?",
    "Isn't the patient's LEFT lung hyperlucent (PA/AP), 3.5 cm > 12mm?!",
    "  Œdème ≥ 5 µm —\tnaïve\u00a0café… 肺炎 🫁 İΣ a\u200bb\x07c $^~ ",
    "pneumonoultramicroscopicsilicovolcanoconiosis " + "x" * 101,
]


def download(repository: str, root: Path, *tokenizer_files: str) -> Path:
    folder = root / Path(repository).name
    for name in ("config.json", "model.safetensors", *tokenizer_files):
        hf_hub_download(repository, name, local_dir=folder)
    return folder


def write_text_outputs(folder: Path) -> None:
    model, tokenizer = AutoModel.from_pretrained(folder).eval(), AutoTokenizer.from_pretrained(folder)
    outputs: dict[str, torch.Tensor] = {}
    for index, text in enumerate(TEXTS):
        ids = tokenizer(text, return_tensors="pt").input_ids
        outputs |= {f"ids.{index}": ids, f"tokens.{index}": model(ids).last_hidden_state}
    (folder / "texts.json").write_text(json.dumps(TEXTS))
    save_file(outputs, folder / "outputs.safetensors")


def write_dinov2_outputs(folder: Path, pixels: torch.Tensor) -> None:
    tokens = AutoModel.from_pretrained(folder).eval()(pixels).last_hidden_state
    save_file({"pixels": pixels, "tokens": tokens}, folder / "outputs.safetensors")


def write_clip_outputs(folder: Path, pixels: torch.Tensor) -> None:
    """Uses the CLIP model in the folder; without one, ViT-B/16 with random weights."""
    if not folder.exists():
        model = CLIPModel(CLIPConfig(vision_config={"patch_size": 16}, text_config={"num_hidden_layers": 1}))
        for parameter in model.parameters():
            parameter.add_(0.02 * torch.randn_like(parameter))  # else biases and gains are all alike
        model.save_pretrained(folder)
    vision = AutoModel.from_pretrained(folder).eval().vision_model
    states: list[torch.Tensor] = []
    vision.encoder.layers[-1].layer_norm1.register_forward_pre_hook(lambda _, inputs: states.append(inputs[0]))
    vision(pixels)
    # M3AE drops the last layer and normalises every token.
    save_file({"pixels": pixels, "tokens": vision.post_layernorm(states[0])}, folder / "outputs.safetensors")


@torch.no_grad()
def main(root: Path) -> None:
    torch.manual_seed(1)
    pixels = torch.nn.functional.interpolate(torch.randn(3, 3, 28, 28), 224, mode="bicubic")
    write_dinov2_outputs(download("facebook/dinov2-small", root), pixels)
    write_clip_outputs(root / "clip", pixels)
    write_text_outputs(download("sentence-transformers/all-MiniLM-L6-v2", root, "vocab.txt", "tokenizer.json"))
    write_text_outputs(download("FacebookAI/roberta-base", root, "vocab.json", "merges.txt", "tokenizer.json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
