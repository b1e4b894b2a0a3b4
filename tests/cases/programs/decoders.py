"""Decoders of `transformers` under a column and row plan. The name of each begins with its verdict."""

from torch import nn
from torch.distributed.tensor import Replicate
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from transformers import AutoConfig, AutoModelForCausalLM

from verispmd import plan

SMALL = {
    "hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4, "num_key_value_heads": 2,
    "head_dim": 8, "vocab_size": 40,
}  # fmt: skip
LARGE = {
    "hidden_size": 4096, "intermediate_size": 14336, "num_attention_heads": 32, "num_key_value_heads": 8,
    "head_dim": 128, "vocab_size": 128256,
}  # fmt: skip


class Loss(nn.Module):
    def __init__(self, family, attention="sdpa", sizes=SMALL):
        super().__init__()
        config = AutoConfig.for_model(family, num_hidden_layers=1, use_cache=False, **sizes)
        self.lm = AutoModelForCausalLM.from_config(config, attn_implementation=attention)

    def forward(self, ids):
        return self.lm(ids, labels=ids).loss


class Logits(Loss):
    def forward(self, ids):
        return self.lm(ids).logits


def parallelize(model, mesh):
    columns = ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "mlp.gate_proj", "mlp.up_proj")
    styles = {f"model.layers.*.{name}": ColwiseParallel() for name in columns}
    styles |= {f"model.layers.*.{name}": RowwiseParallel() for name in ("self_attn.o_proj", "mlp.down_proj")}
    styles["model.embed_tokens"] = RowwiseParallel(input_layouts=Replicate())
    styles["lm_head"] = ColwiseParallel(output_layouts=Replicate())
    parallelize_module(model.lm, mesh, styles)


TOKENS = "int64[2,6] R in [0,40] -> R on 2"


@plan(lambda: Logits("llama"), "int64[b,s] R in [0,40] -> R on 2")
def good_llama_for_all_batches_and_lengths(model, mesh):
    parallelize(model, mesh)


@plan(lambda: Loss("mistral", "eager"), TOKENS)
def good_mistral(model, mesh):
    parallelize(model, mesh)


@plan(lambda: Loss("qwen2"), TOKENS)
def good_qwen2(model, mesh):
    parallelize(model, mesh)


@plan(lambda: Loss("qwen3"), TOKENS, grads={"*.[qk]_norm.weight": "P(sum)"})
def good_qwen3(model, mesh):
    parallelize(model, mesh)


@plan(lambda: Logits("qwen3", sizes=LARGE), "int64[2,2048] R in [0,128256] -> R on 8")
def bad_large_qwen3_leaves_its_norms_partial(model, mesh):
    parallelize(model, mesh)
