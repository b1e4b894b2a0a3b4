"""Llama at its real dimensions under a column and row plan on 8 devices, with every gradient."""

from torch import nn
from torch.distributed.tensor import Partial, Replicate
from torch.distributed.tensor.parallel import ColwiseParallel, RowwiseParallel, parallelize_module
from transformers import LlamaConfig, LlamaForCausalLM

from verispmd import plan

TOKENS = "int64[2,2048] R in [0,128256] -> R on 8"


class Llama(nn.Module):
    def __init__(self, layers=32, width=4096, inner=14336, heads=32):
        super().__init__()
        config = LlamaConfig(
            vocab_size=128256,
            hidden_size=width,
            intermediate_size=inner,
            num_hidden_layers=layers,
            num_attention_heads=heads,
            num_key_value_heads=8,
            use_cache=False,
        )
        self.lm = LlamaForCausalLM(config)

    def forward(self, ids):
        return self.lm(ids).logits


def styles(model):
    found = {
        "model.embed_tokens": RowwiseParallel(input_layouts=Replicate()),
        "lm_head": ColwiseParallel(output_layouts=Replicate()),
    }
    for name, module in model.lm.model.layers.named_modules(prefix="model.layers"):
        if isinstance(module, nn.Linear):
            found[name] = RowwiseParallel() if name.endswith(("o_proj", "down_proj")) else ColwiseParallel()
    return found


@plan(Llama, TOKENS)
def llama_8b(model, mesh):
    parallelize_module(model.lm, mesh, styles(model))


@plan(lambda: Llama(126, 16384, 53248, 128), TOKENS)
def llama_405b(model, mesh):
    parallelize_module(model.lm, mesh, styles(model))


@plan(Llama, TOKENS)
def llama_8b_without_one_all_reduce(model, mesh):
    fault = {"model.layers.17.mlp.down_proj": RowwiseParallel(output_layouts=Partial())}
    parallelize_module(model.lm, mesh, styles(model) | fault)
