"""The supervisor: a small process that runs one program on one input after another, and measures each run.

It is a process of its own for three reasons. A child's peak of memory starts from its parent's, so the parent
must be small. The kernel gives an orphan's time to whoever adopts it, so the parent must be inside the
sandbox. And it ends the program's processes even if Vasyuki itself is killed.

The sandbox shows this folder but not the rest of the project, so the imports here are relative.
"""
