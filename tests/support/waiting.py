import asyncio
import inspect


async def eventually(condition, seconds=60):
    """The first true value of a function, which may be async."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.02)
