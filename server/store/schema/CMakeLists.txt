gc_library(gc_store_schema LIBS gc_store_tables)

file(GLOB migrations CONFIGURE_DEPENDS ../migrations/*.sql)
gc_embed(gc_store_schema store_migrations ${migrations})
file(GLOB postgres_migrations CONFIGURE_DEPENDS ../migrations/postgres/*.sql)
gc_embed(gc_store_schema store_postgres_migrations ${postgres_migrations})
