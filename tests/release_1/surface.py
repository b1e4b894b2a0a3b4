"""Describes the public surface of the verispmd that is imported. `surface.json` is what release 1 gave."""

import argparse
import importlib
import inspect

import verispmd
import verispmd.testing
from verispmd.cli.frame import COMMANDS
from verispmd.cli.options import add_options


def parameters(function):
    """Each as its name, its kind, and its default if that is plain data."""
    described = []
    for p in inspect.signature(function).parameters.values():
        plain = isinstance(p.default, int | float | str | tuple | None)
        default = "required" if p.default is p.empty else repr(p.default) if plain else "optional"
        described.append([p.name, p.kind.name, default])
    return described


def python_names():
    public = {name: getattr(verispmd, name) for name in verispmd.__all__}
    public |= {f"testing.{name}": getattr(verispmd.testing, name) for name in verispmd.testing.__all__}
    public |= {f"dsl.{name}": getattr(verispmd.dsl, name) for name in verispmd.dsl.__all__}
    for name in verispmd.__all__:
        if inspect.isclass(public[name]) and name != "InputError":
            members = inspect.getmembers(public[name])
            public |= {f"{name}.{member}": value for member, value in members if member[0] != "_"}
    return {
        name: parameters(value) if inspect.isfunction(value) or _is_own_class(name, value) else None
        for name, value in public.items()
    }


def _is_own_class(name, value):
    return inspect.isclass(value) and "." not in name and not issubclass(value, Exception)


def flags():
    found = {}
    for name in COMMANDS:
        parser = argparse.ArgumentParser()
        importlib.import_module(f"verispmd.cli.commands.{name.replace('-', '_')}").add_arguments(parser)
        add_options(parser, "json", "ops")
        found[name] = sorted(parser._option_string_actions)
    return found
