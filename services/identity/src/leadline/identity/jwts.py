"""JWTs that the operator's own sign-in system makes for Leadline's users, under LEADLINE_JWT_SECRET."""

import time

import jwt
from pydantic import SecretStr

from leadline.contracts.access import Caller
from leadline.contracts.errors import NotFound, Unauthenticated
from leadline.identity import accounts
from leadline.runtime.database import Executor

AUDIENCE = "leadline"
_ALGORITHM = "HS256"
_LONGEST_LIFE = 24 * 3600
"""Nothing revokes one, so none may last long."""
_CLOCK_ERROR = 5


def is_one(token: SecretStr) -> bool:
    text = token.get_secret_value()
    return text.startswith("eyJ") and text.count(".") == 2


async def authenticate(db: Executor, token: SecretStr, secret: SecretStr | None) -> Caller:
    if secret is None:
        raise Unauthenticated(
            "This server takes no JWTs. Send an API key, or have the operator set LEADLINE_JWT_SECRET."
        )
    try:
        claims = jwt.decode(
            token.get_secret_value(),
            jwt.Key.load(secret.get_secret_value(), _ALGORITHM),
            algorithms=[_ALGORITHM],
            audience=AUDIENCE,
            leeway=_CLOCK_ERROR,
            options={"require": ["sub", "exp"]},
        )
        if int(claims["exp"]) > time.time() + _LONGEST_LIFE + _CLOCK_ERROR:
            raise jwt.InvalidTokenError("It must expire within 24 hours")
        return await accounts.get_user(db, claims["sub"])
    except (jwt.InvalidTokenError, NotFound) as error:
        raise Unauthenticated(f"This JWT is refused. {str(error).rstrip('.')}.") from None
