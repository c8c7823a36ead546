"""API keys, JWTs, passwords, invitations, sign-in links and web sessions."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, SecretStr

from leadline.contracts.access import Caller, Permission, Scope
from leadline.contracts.identity import ForUser, NewUser, OfUser
from leadline.contracts.operation import Category
from leadline.contracts.wire import Input, Nothing, Page, Secret, Title

CREDENTIALS = Category("accounts", service="identity", tools=False)

JOIN_PAGE = "/join"
SHORTEST_PASSWORD = 12
LONGEST_JWT_LIFE = 24 * 3600


def _hard_to_guess(password: SecretStr) -> SecretStr:
    text = password.get_secret_value()
    if len(text) < SHORTEST_PASSWORD or len(set(text)) < 5:
        raise ValueError(f"must have {SHORTEST_PASSWORD} characters or more, and 5 different ones")
    return password


NewPassword = Annotated[Secret, AfterValidator(_hard_to_guess)]


class NewApiKey(ForUser, Scope):
    name: Title = "API key"
    expires_at: AwareDatetime | None = Field(None, description="By default, never.")


class ApiKey(BaseModel):
    key_id: UUID
    user_id: str
    name: str
    hint: str
    scope: Scope | None
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None = Field(description="Its last use, to within five minutes.")


class IssuedApiKey(ApiKey):
    key: str = Field(description="Shown once. Only its hash is stored.")


class OfApiKey(Input):
    key_id: UUID


class NewJwt(ForUser, Scope):
    seconds: int = Field(3600, ge=1, le=LONGEST_JWT_LIFE)


class Token(BaseModel):
    token: str
    expires_at: datetime


class SignInLink(BaseModel):
    url: str
    expires_at: datetime


class Credential(Input):
    token: Secret


class Login(OfUser):
    password: Secret
    address: Title = Field(description="The client's, as the gateway sees it.")


class PasswordChange(Input):
    current_password: Secret | None = Field(None, description="Needed if you have one.")
    new_password: NewPassword


class Invitee(BaseModel):
    user_id: str
    name: str


class Acceptance(Credential):
    password: NewPassword
    name: Title | None = None


CREATE_API_KEY = CREDENTIALS.declare(
    "create_api_key",
    "Issue an API key that acts as a user. It can expire, and be confined to some projects and a highest role.",
    NewApiKey,
    IssuedApiKey,
    Permission.CREDENTIALS,
    "POST /v1/api-keys",
    writes=True,
)
LIST_API_KEYS = CREDENTIALS.declare(
    "list_api_keys",
    "List a user's API keys, without the keys themselves.",
    ForUser,
    Page[ApiKey],
    Permission.CREDENTIALS,
    "GET /v1/api-keys",
    tool=True,
)
REVOKE_API_KEY = CREDENTIALS.declare(
    "revoke_api_key",
    "Revoke an API key at once.",
    OfApiKey,
    Nothing,
    Permission.CREDENTIALS,
    "DELETE /v1/api-keys/{key_id}",
    tool=True,
    writes=True,
    dangerous=True,
)
CREATE_JWT = CREDENTIALS.declare(
    "create_jwt",
    "Issue a JWT that acts as a user for a day at most. It can be confined to some projects and a highest role.",
    NewJwt,
    Token,
    Permission.CREDENTIALS,
    "POST /v1/jwts",
    writes=True,
)
REVOKE_JWT = CREDENTIALS.declare(
    "revoke_jwt",
    "Revoke a JWT at once. Whoever holds it may.",
    Credential,
    Nothing,
    Permission.SIGNED_IN,
    "POST /v1/jwts/revoke",
    writes=True,
    dangerous=True,
)
REVOKE_CREDENTIALS = CREDENTIALS.declare(
    "revoke_credentials",
    "Revoke all of a user's API keys, JWTs, links and web sessions, as after a leak. The password stays.",
    ForUser,
    Nothing,
    Permission.CREDENTIALS,
    "DELETE /v1/credentials",
    writes=True,
    dangerous=True,
)
CREATE_SIGN_IN_LINK = CREDENTIALS.declare(
    "create_sign_in_link",
    "Make a link that signs a user in to the web app, once.",
    ForUser,
    SignInLink,
    Permission.CREDENTIALS,
    "POST /v1/sign-in-links",
    writes=True,
)
INVITE_USER = CREDENTIALS.declare(
    "invite_user",
    "Create a user, and a link with which they choose their password.",
    NewUser,
    SignInLink,
    Permission.ADMINISTER,
    "POST /v1/invitations",
    writes=True,
)
RESET_PASSWORD = CREDENTIALS.declare(
    "reset_password",
    "Remove a user's password, end their sessions, and make a link with which they choose another.",
    OfUser,
    SignInLink,
    Permission.ADMINISTER,
    "POST /v1/users/{user_id}/password-reset",
    writes=True,
    dangerous=True,
)
# These two keep their own transactions, since a wrong password must stay counted when the call fails.
CHANGE_PASSWORD = CREDENTIALS.declare(
    "change_password",
    "Set or change your password. This ends your web sessions, links and JWTs.",
    PasswordChange,
    Nothing,
    Permission.CREDENTIALS,
    "PUT /v1/account/password",
)
SIGN_IN_WITH_PASSWORD = CREDENTIALS.declare(
    "sign_in_with_password",
    "Exchange a password for a web session.",
    Login,
    Token,
    Permission.PUBLIC,
)
SIGN_IN = CREDENTIALS.declare(
    "sign_in",
    "Exchange a sign-in link's token for a web session.",
    Credential,
    Token,
    Permission.PUBLIC,
    writes=True,
)
READ_INVITATION = CREDENTIALS.declare(
    "read_invitation",
    "Say whom an invitation or a reset's link is for.",
    Credential,
    Invitee,
    Permission.PUBLIC,
    audited=False,
)
ACCEPT_INVITATION = CREDENTIALS.declare(
    "accept_invitation",
    "Exchange an invitation's token and a new password for a web session.",
    Acceptance,
    Token,
    Permission.PUBLIC,
    writes=True,
)
SIGN_OUT = CREDENTIALS.declare(
    "sign_out",
    "End a web session.",
    Credential,
    Nothing,
    Permission.SIGNED_IN,
    writes=True,
)
AUTHENTICATE = CREDENTIALS.declare(
    "authenticate",
    "Find the user behind an API key, a web session or a JWT, with the rights that its scope leaves.",
    Credential,
    Caller,
    Permission.SERVICE,
)
RESOLVE_KEY = CREDENTIALS.declare(
    "resolve_key",
    "Find the user of the API key that has this id, with the rights that its scope leaves.",
    OfApiKey,
    Caller,
    Permission.SERVICE,
)
