"""The tensor-parallel plans that `transformers` ships, on small models of each family.

Run `verispmd gpu-check --device cpu benchmarks/shipped_plans.py`: it proves each, and runs it on gloo.
"""

import functools

from torch import nn
from transformers import AutoConfig, AutoModelForCausalLM
from transformers.distributed import DistributedConfig
from transformers.distributed.tensor_parallel import apply_tensor_parallelism

from verispmd import plan

FAMILIES = (
    "llama", "mistral", "qwen2", "qwen3", "gemma", "gemma2", "gemma3_text", "phi", "phi3", "olmo", "olmo2",
    "cohere", "glm4", "granite", "starcoder2", "gpt_neox", "smollm3", "helium", "exaone4", "apertus",
)  # fmt: skip
SIZES = {
    "hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4,
    "num_key_value_heads": 2, "head_dim": 8, "vocab_size": 40, "pad_token_id": 0, "bos_token_id": 1,
    "eos_token_id": 2, "tie_word_embeddings": False,
}  # fmt: skip


class Logits(nn.Module):
    def __init__(self, family):
        super().__init__()
        self.lm = AutoModelForCausalLM.from_config(AutoConfig.for_model(family, use_cache=False, **SIZES))

    def forward(self, ids):
        return self.lm(ids).logits


def shipped(family):
    def parallelize(model, mesh):
        model.lm._mesh_manager = None
        styles = model.lm._resolve_parallel_plans(DistributedConfig(tp_size=mesh.size()))[0]
        apply_tensor_parallelism(model.lm, mesh, styles)

    parallelize.__name__ = family
    return plan(functools.partial(Logits, family), "int64[2,6] R in [0,40] -> R on 2")(parallelize)


PLANS = [shipped(family) for family in FAMILIES]
