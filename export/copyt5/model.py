"""T5 with the copy attention and the generation gate of Park et al. (2023)."""

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_model, save_model
from torch import Tensor, nn
from torch.nn.functional import gelu, logsigmoid, pad

from edgedial.understanding.copyt5.pieces import START

COPY_WIDTH = 128
TARGET_GROUPS = 2
WEIGHTS = "model.safetensors"
GUIDANCE = 0.2  # T5 can repeat its input unaided, so the gate would shut before the pointer had learnt anything
NEVER_COPY = 30.0  # a gate this far open makes it plain T5


class CopyT5(nn.Module):  # type: ignore[misc]
    def __init__(self, config: transformers.T5Config) -> None:
        super().__init__()
        width = config.d_model
        self.t5 = transformers.T5Model(config)
        self.copy_keys, self.copy_query = nn.Linear(width, COPY_WIDTH, bias=False), nn.Linear(width, COPY_WIDTH)
        self.copy_score = nn.Linear(COPY_WIDTH, 1, bias=False)
        # V_h is this times the embeddings, which V_s also is. It starts at nothing, so the model starts as T5.
        self.context = nn.Linear(width, width, bias=False)
        self.gate, self.earlier_gate = nn.Linear(2 * width, 1), nn.Linear(width, 1, bias=False)
        for layer in self.context, self.gate, self.earlier_gate:
            nn.init.zeros_(layer.weight)
        nn.init.constant_(self.gate.bias, 1)

    def never_copy(self) -> None:
        nn.init.constant_(self.gate.bias, NEVER_COPY)
        for layer in self.copy_keys, self.copy_query, self.copy_score, self.context, self.gate, self.earlier_gate:
            layer.requires_grad_(False)

    def forward(self, source: Tensor, target: Tensor, is_copied: Tensor) -> Tensor:
        """The log probability of each target, and some more of it by the pointer alone where `is_copied`."""
        h = self.t5.encoder(input_ids=source, attention_mask=source != START).last_hidden_state
        lengths = (target != START).sum(1)
        # Most targets are a token or two. Padded to the longest, they would cost as much as the encoder.
        groups = lengths.argsort().chunk(TARGET_GROUPS)
        cuts = ((rows, slice(lengths[rows].max())) for rows in groups)
        scores = [self._scores(h[cut[0]], source[cut[0]], target[cut], is_copied[cut]).sum(1) for cut in cuts]
        return torch.cat(scores)[torch.cat(groups).argsort()]

    def _scores(self, h: Tensor, source: Tensor, target: Tensor, is_copied: Tensor) -> Tensor:
        is_real, shifted = source != START, pad(target[:, :-1], (1, 0), value=START)
        s = self.t5.decoder(
            input_ids=shifted, encoder_hidden_states=h, encoder_attention_mask=is_real, use_cache=False
        ).last_hidden_state
        logits, attention, gate = self._heads(h, self.copy_keys(h), is_real, s, pad(s[:, :-1], (0, 0, 1, 0)))
        generated = logits.log_softmax(-1).gather(-1, target[..., None])[..., 0]
        copied = (attention * (source[:, None] == target[..., None])).sum(-1).clamp_min(1e-20).log()
        generated, copied = logsigmoid(gate) + generated, logsigmoid(-gate) + copied
        return torch.logaddexp(generated, copied) * (target != START) + GUIDANCE * copied * is_copied

    def greedy(self, source: list[int], ends: set[int], limit: int) -> list[int]:
        """The likeliest token each time, with cached keys and values: what the export is checked and timed against."""
        tokens, cache = torch.tensor([source]), None
        h = self.t5.encoder(input_ids=tokens).last_hidden_state
        keys, earlier, output = self.copy_keys(h), torch.zeros_like(h[:, :1]), [START]
        while output[-1] not in ends and len(output) <= limit:
            step = self.t5.decoder(
                input_ids=torch.tensor([output[-1:]]), encoder_hidden_states=h, past_key_values=cache, use_cache=True
            )
            logits, attention, gate = self._heads(h, keys, tokens != START, step.last_hidden_state, earlier)
            cache, earlier, generating = step.past_key_values, step.last_hidden_state, gate.sigmoid()[0]
            mixed = (generating * logits[0].softmax(-1)).scatter_add(1, tokens, (1 - generating) * attention[0])
            output.append(int(mixed.argmax()))
        return output[1:]

    def _heads(self, h: Tensor, keys: Tensor, is_real: Tensor, s: Tensor, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        scores = self.copy_score(gelu(keys[:, None] + self.copy_query(s)[:, :, None]))[..., 0]
        attention = scores.float().masked_fill(~is_real[:, None], -1e9).softmax(-1)
        context = attention @ h
        logits = ((s + self.context(context)) * s.shape[-1] ** -0.5) @ self.t5.shared.weight.T
        gate = self.gate(torch.cat([context, s], -1)) + self.earlier_gate(x)
        return logits.float(), attention, gate[..., 0].float()

    def save(self, folder: Path) -> None:
        self.t5.config.to_json_file(folder / "config.json")
        save_model(self, str(folder / WEIGHTS))


def load_checkpoint(folder: Path) -> CopyT5:
    model = CopyT5(transformers.T5Config.from_json_file(folder / "config.json"))
    load_model(model, folder / WEIGHTS)
    return model.eval()  # type: ignore[no-any-return]


def config_for(weights: dict[str, Any]) -> transformers.T5Config:
    def depth(stack: str) -> int:
        return sum(name.startswith(f"t5.{stack}") and name.endswith("wi.weight") for name in weights)

    size, width = weights["t5.shared.weight"].shape
    return transformers.T5Config(
        vocab_size=size,
        d_model=width,
        d_ff=len(weights["t5.encoder.block.0.layer.1.DenseReluDense.wi.weight"]),
        num_heads=weights["t5.encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight"].shape[1],
        num_layers=depth("encoder"),
        num_decoder_layers=depth("decoder"),
    )
