"""JWTs: Leadline's own, and those that the operator's sign-in system makes under LEADLINE_JWT_SECRET."""

import hashlib
import time
from datetime import UTC, datetime

import jwt
from pydantic import ConfigDict, SecretStr, ValidationError

from leadline.contracts.access import Caller, Scope
from leadline.contracts.credentials import LONGEST_JWT_LIFE, NewJwt, Token
from leadline.contracts.errors import InvalidInput, NotFound, Unauthenticated
from leadline.contracts.wire import UserId
from leadline.identity import accounts
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault

_AUDIENCE = _OWN_KEY_ID = "leadline"
_ALGORITHM = "HS256"
_CLOCK_ERROR = 5


class _Claims(Scope):
    model_config = ConfigDict(extra="ignore")

    sub: UserId
    iat: float
    exp: float


def is_one(token: SecretStr) -> bool:
    text = token.get_secret_value()
    return text.startswith("eyJ") and text.count(".") == 2


def _hash(token: SecretStr) -> bytes:
    """Of the signed part, since base64 can spell one signature in several ways."""
    return hashlib.sha256(token.get_secret_value().rpartition(".")[0].encode()).digest()


def _refused(why: object) -> Unauthenticated:
    return Unauthenticated(f"This JWT is refused. {str(why).rstrip('.')}.")


class Jwts:
    def __init__(self, vault: Vault, operators_secret: SecretStr | None) -> None:
        # Not by `fingerprint` of any request, which is always a JSON object.
        self._own = jwt.Key.load(vault.fingerprint(b"jwt").hex(), _ALGORITHM)
        self._operators = jwt.Key.load(operators_secret.get_secret_value(), _ALGORITHM) if operators_secret else None

    def issue(self, user_id: str, wanted: NewJwt) -> Token:
        now = time.time()
        claims = wanted.model_dump(include=set(Scope.model_fields), exclude_none=True)
        claims |= {"sub": user_id, "aud": _AUDIENCE, "iat": now, "exp": int(now) + wanted.seconds}
        token = jwt.encode(claims, self._own, _ALGORITHM, headers={"kid": _OWN_KEY_ID})
        return Token(token=token, expires_at=datetime.fromtimestamp(claims["exp"], UTC))

    async def authenticate(self, db: Executor, token: SecretStr) -> Caller:
        claims = self._read(token)
        try:
            user = await accounts.find(db, claims.sub)
        except NotFound as error:
            raise _refused(error) from None
        if (
            not user["is_active"]
            or (user["jwts_revoked_at"] and claims.iat <= user["jwts_revoked_at"].timestamp())
            or await db.fetchval("SELECT true FROM revoked_jwts WHERE hash = $1", _hash(token))
        ):
            raise _refused("It was revoked, or its user is deactivated")
        return accounts.as_caller(user).within(Scope(projects=claims.projects, role=claims.role))

    async def revoke(self, db: Executor, token: SecretStr) -> None:
        try:
            expires_at = datetime.fromtimestamp(self._read(token).exp, UTC)
        except Unauthenticated as error:
            raise InvalidInput(f"There is nothing to revoke. {error}") from None
        await db.execute("INSERT INTO revoked_jwts VALUES ($1, $2) ON CONFLICT DO NOTHING", _hash(token), expires_at)

    def _read(self, token: SecretStr) -> _Claims:
        text = token.get_secret_value()
        try:
            key = self._own if jwt.get_unverified_header(text).get("kid") == _OWN_KEY_ID else self._operators
            if key is None:
                raise _refused("It is not from create_jwt, and the operator has set no LEADLINE_JWT_SECRET")
            payload = jwt.decode(text, key, algorithms=[_ALGORITHM], audience=_AUDIENCE, leeway=_CLOCK_ERROR)
            claims = _Claims.model_validate(payload)
        except jwt.InvalidTokenError as error:
            raise _refused(error) from None
        except ValidationError as error:
            raise _refused("; ".join(InvalidInput.of(error).details["problems"])) from None
        if claims.exp - claims.iat > LONGEST_JWT_LIFE:
            raise _refused("It must expire within 24 hours of its `iat`")
        return claims
