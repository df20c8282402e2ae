"""A model for `transformers` that is made, loaded and run in milliseconds."""

import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel


def write_tiny_hub_model(folder, *, chat_template=None, positions=2048):
    """Save a Llama with random weights in the folder, and return the folder.

    Its tokens are the end token and the 256 bytes. It mostly says short runs of letters.
    """
    pieces = ["<|endoftext|>", *sorted(ByteLevel.alphabet())]
    tokeniser = transformers.GPT2Tokenizer({piece: i for i, piece in enumerate(pieces)}, [])
    tokeniser.chat_template = chat_template
    tokeniser.save_pretrained(folder)
    config = transformers.LlamaConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        max_position_embeddings=positions,
        bos_token_id=0,
        eos_token_id=0,
    )
    torch.manual_seed(0)
    network = transformers.LlamaForCausalLM(config).requires_grad_(False)
    # The first unit is about 3 whatever the token, so its weights in the last layer act as a bias.
    network.model.embed_tokens.weight.normal_(std=0.2)[:, 0] = 1
    bias = network.lm_head.weight.normal_(std=0.4)[:, 0].fill_(-4)
    bias[tokeniser.encode("aeilnst")] = 0
    bias[tokeniser.encode(".?!")] = -0.4
    network.save_pretrained(folder)
    return folder
