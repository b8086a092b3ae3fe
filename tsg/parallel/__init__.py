"""Doing work on several cores or machines. Nothing here knows what the work is about.

Every job has one large *shared object*, such as a parser, and many small *tasks* about it. A
*worker* is a process that gets the shared object once, and then runs one task after another.

Each module builds on those below it:

- `batches` maps a function over a stream of items, which it groups into tasks.
- `inbox` reads such a stream ahead, and tells which items have arrived.
- `workers` chooses where tasks run, and returns their results in order.
- `processes` runs tasks on this machine, and `cluster` runs them on a Dask cluster.
- `process` is one worker on this machine: how it starts, answers and ends.
- `tasks` says what a task is, and what a pool of workers must offer.
"""
