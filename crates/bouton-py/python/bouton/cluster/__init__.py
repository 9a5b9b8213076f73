"""A census, or a sweep over many rules, on a Dask cluster. It needs the extra `bouton[dask]`.

The work is cut into shards. Each finished shard is kept in a folder on the calling machine, so the
same call goes on from there after any interruption.
"""

from ._census import census
from ._run import local_client
from ._sweep import sweep

__all__ = ["census", "local_client", "sweep"]
