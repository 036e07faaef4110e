package policy

map: activities: {
	database: {order: 1, text: "the database", when: [
		{syntax: ["js"], imports: ["knex", "@prisma/client", "drizzle-orm", "typeorm", "sequelize", "mongoose", "mongodb", "kysely", "pg", "mysql2", "better-sqlite3", "objection", "dexie", "lovefield", "@seald-io/nedb", "idb"]},
		{syntax: ["js"], code: ["NAME.WORD.findMany|findUnique|findFirst("], named: ["prisma"]},
		{syntax: ["python"], imports: ["sqlalchemy", "sqlmodel", "peewee", "sqlite3", "psycopg", "psycopg2", "asyncpg", "pymongo"]},
		{syntax: ["go"], imports: ["database/sql", "gorm.io/gorm", "github.com/jmoiron/sqlx", "github.com/jackc/pgx", "entgo.io/ent", "go.etcd.io/bbolt", "go.mongodb.org/mongo-driver"]},
		{syntax: ["rust"], imports: ["sqlx", "diesel", "sea_orm", "rusqlite", "rocksdb", "sled", "redb"]},
		{syntax: ["java", "kotlin", "scala"], imports: ["androidx.room", "android.database.sqlite", "org.springframework.data", "org.hibernate", "org.jooq", "java.sql.Connection", "org.jetbrains.exposed", "slick", "doobie"]},
		{syntax: ["csharp"], imports: ["Microsoft.EntityFrameworkCore", "Dapper", "Npgsql", "Microsoft.Data.Sqlite", "LiteDB"]},
		{syntax: ["php"], imports: [#"Doctrine\DBAL"#, #"Doctrine\ORM"#, #"Illuminate\Support\Facades\DB"#, #"OCP\IDBConnection"#, "PDO"]},
		{syntax: ["swift"], imports: ["CoreData", "SwiftData", "GRDB", "RealmSwift", "SQLite"]},
		{syntax: ["dart"], imports: ["package:drift", "package:sqflite", "package:hive", "package:hive_flutter", "package:isar"]},
		{syntax: ["c"], imports: ["sqlite3.h", "QSqlQuery", "QSqlDatabase", "libpq-fe.h"]},
		{syntax: ["elixir"], imports: ["Ecto.Query"]},
	]}
	requests: {order: 2, text: "HTTP requests", when: [
		{syntax: ["js"], imports: ["axios", "got", "ky", "node-fetch", "undici", "superagent", "ofetch"]},
		{syntax: ["js"], code: ["await NAME("], named: ["fetch"]},
		{syntax: ["python"], imports: ["requests", "httpx", "urllib.request", "urllib3"]},
		{syntax: ["go"], code: ["http.NewRequest|NewRequestWithContext|Get|Post("]},
		{syntax: ["rust"], imports: ["reqwest", "ureq"]},
		{syntax: ["java", "kotlin", "scala"], imports: ["okhttp3", "retrofit2.http", "io.ktor.client", "java.net.http", "org.apache.http", "org.http4s.client", "sttp"]},
		{syntax: ["csharp"], imports: ["System.Net.Http", "RestSharp", "Refit"]},
		{syntax: ["php"], imports: [#"GuzzleHttp\Client"#, #"Symfony\Contracts\HttpClient"#, #"Illuminate\Support\Facades\Http"#]},
		{syntax: ["ruby", "elixir", "swift"], code: ["Faraday|HTTParty|HTTPoison|Tesla|Finch|URLSession."]},
		{syntax: ["swift"], imports: ["Alamofire"]},
		{syntax: ["dart"], imports: ["package:http", "package:dio"]},
		{syntax: ["c"], imports: ["curl/curl.h", "QNetworkAccessManager", "QNetworkRequest"]},
	]}
	mail: {order: 3, text: "sending mail", when: [
		{imports: [
			"nodemailer", "resend", "@sendgrid/mail", "smtplib", "django.core.mail", "flask_mail", "net/smtp", "github.com/wneessen/go-mail", "lettre", "javax.mail", "jakarta.mail",
			"org.springframework.mail", "MailKit", #"Symfony\Component\Mailer"#, #"Illuminate\Mail"#, #"Illuminate\Support\Facades\Mail"#, "PHPMailer", "Swoosh", "Bamboo",
		]},
	]}
	queues: {order: 4, text: "background work", when: [
		{imports: ["bull", "bullmq", "node-cron", "celery", "rq", "huey", "apscheduler", "github.com/robfig/cron", "github.com/hibiken/asynq", "androidx.work", "org.quartz", "Hangfire", "Quartz", #"Symfony\Component\Messenger"#, "Oban"]},
	]}
	cache: {order: 5, text: "a cache or shared store", when: [{imports: ["ioredis", "redis", "github.com/redis/go-redis", "redis.clients", "StackExchange.Redis", "Predis"]}]}
	authentication: {order: 6, text: "signing in or access rules", when: [
		{imports: [
			"passport", "next-auth", "better-auth", "jsonwebtoken", "jose", "openid-client", "allauth", "authlib", "flask_login", "ldap", "golang.org/x/oauth2", "github.com/golang-jwt/jwt", "github.com/coreos/go-oidc",
			"org.springframework.security", "Microsoft.AspNetCore.Authentication", #"Symfony\Component\Security\Http"#, #"Laravel\Socialite"#, "AuthenticationServices", "LocalAuthentication",
		]},
	]}
	cryptography: {order: 7, text: "cryptography", when: [
		{imports: ["bcrypt", "bcryptjs", "argon2", "cryptography", "golang.org/x/crypto", "crypto/aes", "chacha20poly1305", "aes_gcm", "javax.crypto", "org.bouncycastle", "package:encrypt", "sodium.h"]},
	]}
	sockets: {order: 7, text: "WebSockets", when: [{imports: ["ws", "socket.io", "socket.io-client", "websockets", "github.com/gorilla/websocket", "tokio_tungstenite", "Microsoft.AspNetCore.SignalR"]}]}
	storage: {order: 7, text: "cloud services", when: [{imports: ["@aws-sdk", "boto3", "github.com/aws/aws-sdk-go", "github.com/aws/aws-sdk-go-v2", "github.com/minio/minio-go", "software.amazon.awssdk", "Aws", "Azure.Storage", "CloudKit"]}]}
	payments: {order: 7, text: "payments", when: [{imports: ["stripe", "Stripe", "github.com/stripe/stripe-go", "RevenueCat", "com.android.billingclient"]}]}
	models: {order: 7, text: "language models", when: [{imports: ["openai", "OpenAI", "anthropic", "@anthropic-ai/sdk", "@ai-sdk", "langchain", #"Symfony\AI"#]}]}
	programs: {order: 8, text: "running other programs", when: [
		{imports: ["child_process", "node:child_process", "execa", "subprocess", "os/exec", "std::process::Command", "tokio::process", #"Symfony\Component\Process"#, "QProcess"]},
		{syntax: ["csharp", "java", "kotlin", "scala"], code: ["new ProcessStartInfo|ProcessBuilder"]},
	]}
	git: {order: 8, text: "git repositories", when: [{imports: ["simple-git", "isomorphic-git", "pygit2", "github.com/go-git/go-git", "git2", "gix", "org.eclipse.jgit", "LibGit2Sharp"]}]}
	media: {order: 8, text: "audio or video", when: [
		{imports: ["fluent-ffmpeg", "@ffmpeg", "video.js", "hls.js", "mutagen", "rodio", "symphonia", "androidx.media3", "com.google.android.exoplayer2", "NAudio", "AVFoundation", "CoreAudio", "package:just_audio", "gst/gst.h", "libavformat", "taglib"]},
	]}
	images: {order: 8, text: "images", when: [{imports: ["sharp", "jimp", "PIL", "cv2", "github.com/disintegration/imaging", "com.bumptech.glide", "coil", "SixLabors.ImageSharp", #"Intervention\Image"#, "Kingfisher", "Nuke"]}]}
	markup: {order: 8, text: "Markdown", when: [
		{imports: ["marked", "markdown-it", "react-markdown", "remark", "mistune", "github.com/yuin/goldmark", "pulldown_cmark", "comrak", "org.commonmark", "Markdig", #"League\CommonMark"#]},
		{syntax: ["python"], imports: ["markdown"]},
	]}
	highlighting: {order: 8, text: "syntax highlighting", when: [{imports: ["highlight.js", "shiki", "prismjs", "pygments", "github.com/alecthomas/chroma", "syntect", "tree_sitter_highlight", "TextMateSharp"]}]}
	scraping: {order: 8, text: "parsing web pages or feeds", when: [
		{imports: ["cheerio", "rss-parser", "bs4", "feedparser", "github.com/PuerkitoBio/goquery", "github.com/mmcdole/gofeed", "org.jsoup", "HtmlAgilityPack", #"Symfony\Component\DomCrawler"#, "SwiftSoup"]},
	]}
	documents: {order: 8, text: "documents to import or export", when: [
		{imports: ["papaparse", "exceljs", "xlsx", "jspdf", "pdfkit", "pdf-lib", "openpyxl", "reportlab", "weasyprint", "encoding/csv", "org.apache.poi", "CsvHelper", #"League\Csv"#, "PhpOffice", "Dompdf"]},
		{syntax: ["python", "rust", "ruby"], imports: ["csv"]},
	]}
	charts: {order: 8, text: "charts", when: [{imports: ["chart.js", "d3", "echarts", "recharts", "matplotlib", "plotly", "package:fl_chart", "LiveChartsCore"]}]}
	scripting: {order: 8, text: "embedded scripts", when: [{imports: ["mlua", "rhai", "github.com/dop251/goja", "github.com/yuin/gopher-lua", "lua.h", "JavaScriptCore"]}]}
	templates: {order: 9, text: "page templates", when: [{imports: ["handlebars", "hbs", "ejs", "jinja2", "html/template", "askama", "tera", "minijinja", "Twig"]}]}
	graphql: {order: 9, text: "remote calls", when: [{imports: ["graphql", "@apollo/client", "@trpc/server", "@trpc/client", "graphene", "grpc", "google.golang.org/grpc", "connectrpc.com/connect", "tonic", "io.grpc", "QDBusConnection", "zbus"]}]}
	rest: {order: 9, text: "the REST API", when: [{imports: ["rest_framework", "ApiPlatform", "@nestjs/swagger", "OpenApiSpex"]}]}
	state: {order: 9, text: "shared state", when: [
		{imports: ["redux", "@reduxjs/toolkit", "zustand", "jotai", "mobx", "pinia", "vuex", "svelte/store", "@ngrx/store", "package:flutter_bloc", "package:flutter_riverpod", "package:provider"]},
	]}
	injection: {order: 9, text: "wiring objects together", when: [{imports: ["dagger.Module", "org.koin.dsl", "com.google.inject.AbstractModule", "github.com/google/wire", "go.uber.org/fx"]}]}
	forms: {order: 9, text: "forms", when: [{imports: ["react-hook-form", "formik", "vee-validate", "django.forms", "wtforms", #"Symfony\Component\Form"#, #"Filament\Forms"#]}]}
	terminal: {order: 9, text: "the terminal interface", when: [{imports: ["ratatui", "crossterm", "textual", "curses", "github.com/charmbracelet/bubbletea", "github.com/rivo/tview", "ncurses.h"]}]}
	notifications: {order: 9, text: "system notifications", when: [{imports: ["web-push", "notify_rust", "androidx.core.app.NotificationCompat", "UserNotifications", "package:flutter_local_notifications"]}]}
}
