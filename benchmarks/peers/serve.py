"""One peer in one process. `/chat` streams a stored turn; `/timed` times turns in process, and stores nothing."""

import importlib
import json
import os
import sys
import time
from contextlib import asynccontextmanager
from uuid import uuid4

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse

name, port, model_url, folder = sys.argv[1:]
turns = {}


@asynccontextmanager
async def lifespan(app):
    chat = importlib.import_module(f"with_{name}").chat
    for pace in ("instant", "paced"):
        for store_dsn in (None, os.environ["STORE_DSN"]):
            turn = await chat(f"{model_url}/{name}/{pace}/v1", os.environ["DATA_DSN"], store_dsn, folder)
            turns[pace, bool(store_dsn)] = turn
    yield


app = FastAPI(lifespan=lifespan)


@app.post("/chat/{pace}")
async def stream(pace: str, request: Request):
    asked = await request.json()
    texts = turns[pace, True](asked["message"], asked["session_id"])
    return StreamingResponse((f"data: {json.dumps(text)}\n\n" async for text in texts), media_type="text/event-stream")


@app.post("/timed/{pace}")
async def timed(pace: str, request: Request):
    message = (await request.json())["message"]
    started = time.perf_counter()
    answer = "".join([text async for text in turns[pace, False](message, uuid4().hex)])
    return {"seconds": time.perf_counter() - started, "answer": answer}


uvicorn.run(app, host="127.0.0.1", port=int(port), log_level="warning", timeout_graceful_shutdown=1)
